// A timed exam, drawn from the drills of the chosen chapters. It survives a reload.
(() => {
  const panel = document.querySelector(".exam");
  if (!panel) return;
  const { say, make, button, saved, drill } = dlbook;
  const chapters = [...document.querySelectorAll(".all-drills .chapter")];
  const drillsOf = (chapter) => [...chapter.querySelector("template").content.querySelectorAll(".drill")];
  const pool = new Map(chapters.flatMap(drillsOf).map((block) => [block.dataset.exercise, block]));
  const shuffled = (items) =>
    items.map((item) => [Math.random(), item]).sort(([a], [b]) => a - b).map(([, item]) => item);
  let ticking;

  function offer() {
    const offered = chapters.filter((chapter) => drillsOf(chapter).length);
    const boxes = offered.map(() => make("input", { type: "checkbox", checked: true }));
    const number = (value, max) => make("input", { type: "number", min: 1, max, value, required: true });
    const [tasks, minutes] = [number(8, 100), number(45, 600)];
    const problem = make("p.bad", { role: "alert" });
    const pickAll = (checked) => () => boxes.forEach((box) => (box.checked = checked));

    function onsubmit(event) {
      event.preventDefault();
      // Each chosen chapter gets its turn before any gets a second.
      const turns = shuffled(offered.filter((_, index) => boxes[index].checked))
        .flatMap((chapter) => shuffled(drillsOf(chapter)).map((block, turn) => [turn, block]))
        .sort(([a], [b]) => a - b);
      if (!turns.length) return (problem.textContent = say("Choose a chapter.", "Wählen Sie ein Kapitel."));
      const drawn = turns.slice(0, tasks.valueAsNumber).map(([, block]) => {
        const variant = Math.floor(Math.random() * JSON.parse(block.dataset.variants).variants.length);
        return { id: block.dataset.exercise, variant, typed: [] };
      });
      saved.exam.change(() => ({ ends: Date.now() + minutes.valueAsNumber * 60_000, tasks: drawn }));
      sit();
      panel.scrollIntoView();
    }

    const titles = offered.map((chapter) => chapter.querySelector("h2").textContent);
    const labels = boxes.map((box, index) => make("label", {}, box, " ", titles[index]));
    const all = button("all", say("Select all", "Alle wählen"), pickAll(true));
    panel.replaceChildren(
      make(
        "form",
        { onsubmit },
        make("div.controls", {}, all, button("none", say("Select none", "Alle abwählen"), pickAll(false))),
        make("div.choice", {}, ...labels),
        make(
          "div.controls",
          {},
          make("label", {}, say("Tasks, at most ", "Aufgaben, höchstens "), tasks),
          make("label", {}, say("Minutes ", "Minuten "), minutes),
          make("button.start", {}, say("Start the exam", "Klausur beginnen")),
        ),
        problem,
      ),
    );
  }

  function sit() {
    const exam = saved.exam.read();
    const tasks = exam.tasks.filter(({ id }) => pool.has(id));
    const clock = make("strong.clock", { role: "timer" });
    const bar = make("div.controls.exam-bar", {}, clock, button("hand-in", say("Hand in", "Abgeben"), askFirst));
    const blocks = tasks.map(({ id }) => document.importNode(pool.get(id), true));
    panel.replaceChildren(bar, ...blocks);
    panel.classList.add("running");
    const sheets = blocks.map((block, index) => {
      const sheet = drill(block);
      block.querySelector(".block-kind").textContent = `${say("Task", "Aufgabe")} ${index + 1}`;
      sheet.show(tasks[index].variant);
      sheet.inputs.forEach((input, place) => (input.value = tasks[index].typed[place] ?? ""));
      block.addEventListener("input", () => {
        tasks[index].typed = sheet.inputs.map((input) => input.value);
        saved.exam.set("tasks", tasks);
      });
      return sheet;
    });

    function askFirst() {
      const blank = sheets.flatMap((sheet) => sheet.inputs).filter((input) => !input.value.trim()).length;
      const question = say(`Empty fields: ${blank}. Hand in anyway?`, `Leere Felder: ${blank}. Trotzdem abgeben?`);
      if (!blank || confirm(question)) handIn();
    }

    function handIn() {
      clearInterval(ticking);
      saved.exam.set("ends", 0);
      panel.classList.remove("running");
      const inputs = sheets.flatMap((sheet) => sheet.inputs);
      for (const input of inputs) input.readOnly = true;
      const right = sheets.reduce((sum, sheet) => sum + sheet.mark(true), 0);
      const asked = inputs.length;
      const score = say(`${right} of ${asked} answers are right.`, `Richtige Antworten: ${right} von ${asked}.`);
      const again = button("again", say("New exam", "Neue Klausur"), () => {
        saved.exam.change(() => ({}));
        offer();
        panel.scrollIntoView();
      });
      bar.replaceChildren(make("strong.score", { role: "status" }, score), again);
      document.dispatchEvent(new Event("dlbook-progress"));
    }

    function tick() {
      const left = Math.ceil((exam.ends - Date.now()) / 1000);
      clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
      if (left <= 0) handIn();
    }
    ticking = setInterval(tick, 500);
    tick();
  }

  if (saved.exam.read().tasks) sit();
  else offer();
})();
