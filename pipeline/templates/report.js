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

// A video's events do not bubble, so these two are caught on their way down.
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
