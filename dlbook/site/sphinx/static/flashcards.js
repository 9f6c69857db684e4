// Flashcard practice. A card that was known moves up a box and rests longer; a missed one returns.
(() => {
  const panel = document.querySelector(".practice");
  if (!panel) return;

  const REST_DAYS = [0, 1, 2, 4, 8, 16];
  const CARDS_BEFORE_RETURN = 3;

  const part = (name) => panel.querySelector(`.${name}`);
  const progress = () => dlbook.saved.cards.read();
  const filter = panel.querySelector("select");
  const chapters = [...document.querySelectorAll(".all-cards .chapter")];
  let queue = [];

  const chosen = () =>
    chapters
      .filter((chapter) => ["", chapter.dataset.chapter].includes(filter.value))
      .flatMap((chapter) => [...chapter.querySelectorAll(".flashcard")]);

  function start(everything) {
    const stored = progress();
    const due = (card) => stored[card.dataset.card]?.due ?? Date.now();
    queue = chosen().filter((card) => everything || due(card) <= Date.now());
    if (!everything) queue.sort((a, b) => (b.dataset.card in stored) - (a.dataset.card in stored));
    for (const chapter of chapters) chapter.hidden = !["", chapter.dataset.chapter].includes(filter.value);
    present();
  }

  function present() {
    const stored = progress();
    const card = queue[0]?.cloneNode(true);
    card?.removeAttribute("id");
    card?.querySelector("details").removeAttribute("open");
    card?.querySelector("details").addEventListener("toggle", offer);
    part("current").replaceChildren(card ?? "");
    part("left").textContent = queue.length;
    part("known").textContent = chosen().filter((item) => stored[item.dataset.card]?.box).length;
    part("total").textContent = chosen().length;
    offer();
  }

  const answer = () => part("current").querySelector("details");

  function offer() {
    const focused = document.activeElement.matches(".practice button");
    part("show").hidden = !answer() || answer().open;
    part("missed").hidden = part("knew").hidden = !answer()?.open;
    part("done").hidden = Boolean(answer());
    if (focused) panel.focus({ preventScroll: true });
  }

  function reveal() {
    if (answer()) answer().open = true;
    offer();
  }

  function grade(knew) {
    if (!answer()?.open) return;
    const card = queue.shift();
    const before = progress()[card.dataset.card] ?? { box: 0, due: 0 };
    // Knowing a card ahead of its time says little about the next rest. Missing it says enough.
    if (!knew || before.due <= Date.now()) {
      const box = knew ? Math.min(before.box + 1, REST_DAYS.length - 1) : 0;
      const today = new Date(); // by the calendar, as a day may have 23 or 25 hours
      const due = +new Date(today.getFullYear(), today.getMonth(), today.getDate() + REST_DAYS[box]);
      dlbook.saved.cards.set(card.dataset.card, { box, due });
    }
    if (!knew) queue.splice(CARDS_BEFORE_RETURN, 0, card);
    present();
  }

  part("show").onclick = reveal;
  part("missed").onclick = () => grade(false);
  part("knew").onclick = () => grade(true);
  part("again").onclick = () => start(true);
  part("reset").onclick = ({ target }) => {
    if (!confirm(target.dataset.question)) return;
    dlbook.saved.cards.change((stored) => chosen().forEach((card) => delete stored[card.dataset.card]));
    start(false);
  };
  filter.onchange = () => start(false);
  addEventListener("keydown", (event) => {
    if (event.target.matches("input, select") || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === " " && !event.target.matches("button, summary") && answer()?.open === false) {
      event.preventDefault();
      reveal();
    }
    if (["1", "2"].includes(event.key)) grade(event.key === "2");
  });

  for (const chapter of chapters) {
    filter.add(new Option(chapter.querySelector("h2").textContent, chapter.dataset.chapter));
  }
  addEventListener("load", async () => {
    await window.MathJax?.startup?.promise; // cards are copied with their finished math
    panel.hidden = false;
    start(false);
  });
})();
