// @ts-check
// Nobody can scroll a television, so a shared screen makes its type smaller until everything is in sight.

const SCALES = [1, 0.94, 0.88, 0.82, 0.76, 0.7, 0.64, 0.58, 0.52];

export function fitScreen() {
  const root = document.documentElement;
  if (!root.classList.contains("shared")) return;
  const isUpright = innerHeight > innerWidth; // A phone or a tablet, which can be scrolled.
  for (const scale of SCALES) {
    root.style.setProperty("--fit", String(scale));
    if (isUpright || root.scrollHeight <= root.clientHeight) return;
  }
}

addEventListener("resize", fitScreen);
