addEventListener("click", ({ target, clientX }) => {
  const control = target.closest("[data-at], [data-duration]");
  const video = control?.closest("article")?.querySelector("video");
  if (!video) return;
  const { left, width } = control.getBoundingClientRect();
  // No video loads until it is wanted.
  video.preload = "auto";
  video.currentTime = control.dataset.at ?? (control.dataset.duration * Math.max(0, clientX - left)) / width;
  video.scrollIntoView({ block: "nearest" });
});

// A video's events do not bubble, so these two listen in the capture phase.
addEventListener("timeupdate", ({ target: video }) => {
  const playhead = video.closest("article").querySelector(".playhead");
  playhead.hidden = false;
  playhead.style.left = `${(100 * video.currentTime) / video.duration}%`;
}, true);

addEventListener("play", ({ target }) => {
  for (const video of document.querySelectorAll("video")) if (video !== target && !video.paused) video.pause();
}, true);

addEventListener("input", ({ target }) => {
  const plain = (text) => text.normalize().toLowerCase();
  for (const song of document.querySelectorAll("[data-name]")) {
    song.hidden = !plain(song.dataset.name).includes(plain(target.value.trim()));
  }
});

// Called by the script of video ids, which every delivery keeps up to date.
function markReplaced(ids) {
  const present = new Map(Object.entries(ids));
  const changed = [];
  for (const song of document.querySelectorAll("[data-slug]")) {
    const { slug, video } = song.dataset;
    const replaced = (present.get(slug) ?? "") !== video;
    song.querySelector(".replaced").hidden = !replaced;
    song.querySelector(".replaced a").hidden = !present.delete(slug);
    if (replaced) {
      changed.push(slug);
      song.querySelector("source.current")?.remove();
    }
  }
  changed.push(...present.keys());
  const notice = document.querySelector("#out-of-date");
  notice.hidden = !changed.length;
  notice.querySelector("bdi").textContent = changed.join(", ");
}

const idsAddress = document.currentScript.dataset.ids;

function loadIds() {
  const script = Object.assign(document.createElement("script"), { src: `${idsAddress}?${Date.now()}` });
  script.onload = script.onerror = () => script.remove();
  document.head.append(script);
}

loadIds();
// The page may have stayed open through a build.
addEventListener("focus", loadIds);
