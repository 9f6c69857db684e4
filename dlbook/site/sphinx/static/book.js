// The controls that every page has.
(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];

  // Both languages have the same anchors, so the switch can keep the reader's place.
  for (const link of all(".language-switch")) {
    const follow = () => Object.assign(link, { hash: location.hash, search: location.search });
    follow();
    addEventListener("hashchange", follow);
  }

  for (const button of all(".all-solutions")) {
    button.addEventListener("click", () => {
      const open = button.ariaPressed !== "true";
      button.ariaPressed = open;
      for (const solution of all("details.solution")) solution.open = open;
    });
  }

  // The accounts of the checks would double the time that a page's math takes.
  for (const fold of all("details.check")) {
    fold.addEventListener("toggle", async () => {
      const waiting = [...fold.querySelectorAll(".waiting-math")];
      for (const formula of waiting) formula.className = "math";
      await dlbook.typeset(waiting);
    });
  }

  // A ✓ leads far from the text, perhaps to another page, so its account offers the way back.
  function offerWayBack() {
    const { say, make, button } = dlbook;
    const account = document.querySelector(".account:target");
    document.querySelector(".account .controls")?.remove();
    const back = button("back", say("← Back to the text", "← Zurück zum Text"), () => history.back());
    if (history.length > 1) account?.append(make("div.controls", {}, back));
  }
  for (const event of ["hashchange", "load"]) addEventListener(event, offerWayBack);

  // Paper has no clicks. Solutions print as the reader has left them.
  let unfolded = [];
  addEventListener("beforeprint", () => {
    unfolded = all("details:is(.long, .reveal):not([open])");
    for (const details of unfolded) details.open = true;
  });
  addEventListener("afterprint", () => unfolded.forEach((details) => (details.open = false)));

  addEventListener("load", async () => {
    await window.MathJax?.startup?.promise;
    await document.fonts.ready;
    // Typesetting moves the text, and with it the place that the address points to.
    document.querySelector(":target")?.scrollIntoView({ behavior: "instant" });
    // What has to scroll sideways needs the focus, to do so by keyboard.
    new ResizeObserver(() => {
      const room = (math) => math.closest("p, div, li, dd").clientWidth - 16;
      const inline = all("span.math:not(table *)").filter((math) => math.offsetWidth > room(math) && room(math) > 0);
      const boxes = all("div.math mjx-container, article pre").filter((box) => box.scrollWidth > box.clientWidth);
      for (const math of inline) math.classList.add("wide");
      for (const box of [...inline, ...boxes]) box.tabIndex = 0;
    }).observe(document.querySelector("article") ?? document.body);
  });

  // Sphinx ships this German message empty and with a faulty plural rule, which breaks the search.
  if (document.documentElement.lang === "de") {
    Documentation.PLURAL_EXPR = (count) => (count === 1 ? 0 : 1);
    Documentation.TRANSLATIONS["Search finished, found one page matching the search query."] = [
      "Eine Seite passt zur Suche.",
      "${resultCount} Seiten passen zur Suche.",
    ];
  }
})();
