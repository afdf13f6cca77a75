const list = document.getElementById("cards");
const cards = [...list.children];
const wordsOf = (card) => [...card.querySelectorAll("h3, p, .strip")].map((part) => part.textContent).join(" ");
let words;
document.querySelector(".tools").hidden = cards.length < 2;

document.getElementById("find").addEventListener("input", ({ target }) => {
  words ??= cards.map((card) => wordsOf(card).toLowerCase());
  const wanted = target.value.trim().toLowerCase();
  cards.forEach((card, place) => (card.hidden = !words[place].includes(wanted)));
  const count = cards.filter((card) => !card.hidden).length;
  document.getElementById("found").textContent = wanted ? `${count} of ${cards.length}` : "";
});

document.getElementById("order").addEventListener("change", ({ target }) => {
  const sorted = [...cards].sort((a, b) => target.value * (a.dataset.entropy - b.dataset.entropy));
  sorted.forEach((card, place) => (card.style.order = place));
});

list.addEventListener("pointerover", ({ target }) => {
  const reading = target.closest("ol > li");
  const frames = [...(reading?.querySelectorAll("i") ?? [])].map((frame) => frame.cloneNode());
  reading?.closest("section").querySelector(".large").replaceChildren(...frames);
});
