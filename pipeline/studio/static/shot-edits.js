// The edits to one shot, as changes of the params under `shots.ID`.

import { tell } from "./notices.js";
import { seek } from "./player.js";
import { shotNow, shotsOf, song, store } from "./store.js";
import { edit } from "./sync.js";

const NEAR_BEAT = 0.02; // beats
const INHERITED = ["scene", "location", "action", "lock", "lock_reroll"]; // by a part that is split off

export const keyOf = (id, name) => `shots.${id}.${name}`;
export const valueOf = (shot, name) => song().values[keyOf(shot.id, name)];
export const editsIn = (values, id = null) =>
  Object.keys(values).filter((key) => key.startsWith(id ? keyOf(id, "") : "shots."));

const keyed = (id, values) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [keyOf(id, name), value]));
const cleared = (keys) => Object.fromEntries(keys.map((key) => [key, null]));
const rounded = (number) => Math.round(number * 1e4) / 1e4;

/** `changes` may be a function of the shot's own values when the edit is sent, so that quick edits add up. */
export function editShot(label, shot, changes) {
  const resolved = (values) =>
    changes instanceof Function ? changes((name) => values[keyOf(shot.id, name)]) : changes;
  return edit(label, (values) => keyed(shot.id, resolved(values)));
}

export const shotBefore = (shot) => store.outline.shots[store.outline.shots.indexOf(shot) - 1];
export const frameOfBeat = (beat) => Math.round(store.outline.beats[beat] * store.outline.fps);

/** Returns the numbers of the beats at which a cut fits between two times. */
function beatsBetween(start, end) {
  const { beats, limits } = store.outline;
  const fits = (beat) => Math.min(beats[beat] - start, end - beats[beat]) >= limits.shortest;
  return [...beats.keys()].filter(fits);
}

/** Returns the beats to which the cut into a shot can move. */
export const beatsForCut = (shot) => (shotBefore(shot) ? beatsBetween(shotBefore(shot).start, shot.end) : []);

export function nearestBeat(beats, frame) {
  const distance = (beat) => Math.abs(frameOfBeat(beat) - frame);
  return beats.toSorted((a, b) => distance(a) - distance(b))[0];
}

/** The playhead stays in the shot, so that it stays selected. */
function shiftTo(shot, beat) {
  if (shotNow()?.id === shot.id) seek(Math.max(store.frame, frameOfBeat(beat)));
  return { shift: rounded(beat - shot.planned) };
}

export const moveCut = (shot, beat) => editShot(`Move the cut into ${shot.id}`, shot, shiftTo(shot, beat));

export function stepCut(way) {
  const shot = shotNow();
  const beats = shot ? beatsForCut(shot) : [];
  if (!beats.length) return;
  editShot(`Move the cut into ${shot.id}`, shot, (own) => {
    const now = shot.planned + (own("shift") ?? shot.shift);
    const beat = (way > 0 ? beats : beats.toReversed()).find((each) => way * (each - now) > NEAR_BEAT);
    return beat === undefined ? {} : shiftTo(shot, beat);
  });
}

export const canSplit = (shot) => beatsBetween(shot.start, shot.end).length > 0;
export const canMerge = (shot) => Boolean(shotBefore(shot)) && shotsOf(shot.section).length > 1;

export function split() {
  const shot = shotNow();
  if (!canSplit(shot)) return tell("This shot is too short to split.");
  const beat = nearestBeat(beatsBetween(shot.start, shot.end), store.frame);
  const taken = new Set(store.outline.shots.flatMap(({ id, merged }) => [id, ...merged]));
  // A part is named for its beat. If one that has moved has that name, it is shifted from the next.
  let after = beat - shot.origin;
  while (taken.has(`${shot.id}_${after}`)) after++;
  const part = `${shot.id}_${after}`;
  seek(frameOfBeat(beat));
  edit(`Split ${shot.id}`, (values) => ({
    [keyOf(shot.id, "split")]: [...new Set([...(values[keyOf(shot.id, "split")] ?? []), after])],
    [keyOf(part, "shift")]: beat - shot.origin - after || null,
    ...keyed(part, Object.fromEntries(INHERITED.map((name) => [name, values[keyOf(shot.id, name)] ?? null]))),
  }));
}

export function merge() {
  const shot = shotNow();
  if (!canMerge(shot)) return tell("The film's first shot, and a section's only one, cannot be merged.");
  edit(`Merge ${shot.id}`, (values) => {
    if (shot.drafted || values[keyOf(shot.id, "split")]) return keyed(shot.id, { merge: true });
    // A part that params split off is simply no longer split off.
    const [, whole, after] = shot.id.match(/(.*)_(.*)/);
    const others = (values[keyOf(whole, "split")] ?? []).filter((each) => each !== Number(after));
    return { ...cleared(editsIn(values, shot.id)), [keyOf(whole, "split")]: others.length ? others : null };
  });
}

export function toggleLock() {
  const shot = shotNow();
  const unlocked = { lock: shot.drafted?.locked ? false : null, lock_reroll: null };
  if (shot.locked) return editShot(`Unlock ${shot.id}`, shot, unlocked);
  edit(`Lock ${shot.id}`, (values) =>
    keyed(shot.id, { lock: true, lock_reroll: values[`sections.${shot.section}.reroll`] ?? null }),
  );
}

export function nudge(shot, right, up) {
  const limit = store.outline.limits.nudge;
  return editShot(`Nudge ${shot.id}`, shot, (own) => {
    const moved = (own("nudge") ?? shot.nudge).map((value, axis) => value + [right, up][axis]);
    return { nudge: moved.map((value) => Math.round(100 * Math.max(-limit, Math.min(value, limit))) / 100) };
  });
}

/** Returns the keys that Reset removes. The parts that were split off are shots of their own, and stay. */
export function resettable(shot, values) {
  const own = editsIn(values, shot.id).filter((key) => key !== keyOf(shot.id, "split"));
  return [...own, ...shot.merged.map((id) => keyOf(id, "merge")).filter((key) => key in values)];
}

export const reset = (shot) => edit(`Reset ${shot.id}`, (values) => cleared(resettable(shot, values)));
export const resetAll = () => edit("Reset every shot", (values) => cleared(editsIn(values)));
