// Figures with sliders. The build has drawn every frame; this script only picks one.
(() => {
  const address = (svg) => "data:image/svg+xml," + encodeURIComponent(svg);

  function activate(explorer, [background, ...frames]) {
    const still = explorer.querySelector("img");
    const inputs = [...explorer.querySelectorAll("input")];
    const [back, front] = [still.cloneNode(), still.cloneNode()];
    Object.assign(back, { src: address(background), className: "backdrop" });
    Object.assign(front, { alt: "", className: "frame" });

    function show() {
      let index = 0;
      for (const input of inputs) {
        const stops = input.dataset.stops.split("|");
        index = index * stops.length + input.valueAsNumber;
        input.nextElementSibling.textContent = stops[input.value];
        input.setAttribute("aria-valuetext", stops[input.value]);
      }
      front.src = address(frames[index]);
    }

    show();
    still.classList.add("still");
    still.after(back, front);
    explorer.addEventListener("input", show);
  }

  const watcher = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      watcher.unobserve(target);
      // A script element loads from file:// too, which fetch() does not.
      const script = document.createElement("script");
      script.onload = () => activate(target, script.frames);
      script.src = target.dataset.frames;
      document.head.append(script);
    }
  }, { rootMargin: "200px" });

  for (const explorer of document.querySelectorAll(".explorer")) {
    explorer.querySelector(".sliders").hidden = false;
    watcher.observe(explorer);
  }
})();
