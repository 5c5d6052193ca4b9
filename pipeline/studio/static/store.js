// The page's state. Views watch the parts that they show, and redraw when those change.

export const store = {
  state: null, // the server's last answer, with the current song
  outline: null, // that song's sections and shots
  trouble: null, // why it cannot be drawn
  waveform: null,
  frame: 0,
  playing: false,
  saving: [], // the song of each edit under way
  tab: "shot",
  gone: false,
};

const watchers = [];

/** Calls `draw` with what `pick` gives, whenever that changes. Plain data is compared by its content. */
export function watch(pick, draw) {
  watchers.push({ pick, draw });
}

export function update(changes) {
  Object.assign(store, changes);
  for (const watcher of store.state ? watchers : []) {
    const picked = watcher.pick(store);
    const seen = JSON.stringify(picked);
    if (seen !== watcher.seen) {
      watcher.seen = seen;
      watcher.draw(picked);
    }
  }
}

export const song = () => store.state?.song;
export const shotNow = () => store.outline?.shots.findLast((shot) => shot.first <= store.frame);
export const shotsOf = (section) => store.outline.shots.filter((shot) => shot.section === section);
export const middleOf = (shot) => Math.floor((shot.first + shot.stop) / 2);
