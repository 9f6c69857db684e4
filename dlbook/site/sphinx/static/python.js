// The worker in which the reader's code runs, so that the page stays alive and can stop it.
const runtime = new URL("../../_runtime/", import.meta.url);
const MOST_OUTPUT = 50_000;
let printed = 0;

async function download(name) {
  const response = await fetch(new URL(name, runtime));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.arrayBuffer();
}

async function start() {
  postMessage({ stage: 0 });
  const archives = Promise.all(["numpy.zip", "dlbook.zip"].map(download));
  const { loadPyodide } = await import(new URL("pyodide.mjs", runtime));
  const python = await loadPyodide({ indexURL: runtime.href });
  postMessage({ stage: 1 });
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const archive of await archives) python.unpackArchive(archive, "zip", { extractDir });
  postMessage({ stage: 2 });
  const decoder = new TextDecoder();
  function write(bytes) {
    if (printed < MOST_OUTPUT) {
      const text = decoder.decode(bytes.slice(0, MOST_OUTPUT), { stream: true });
      postMessage({ text: text + ((printed += text.length) < MOST_OUTPUT ? "" : "\n…") });
    }
    return bytes.length;
  }
  python.setStdout({ write, isatty: true });
  python.setStderr({ write, isatty: true });
  return [python, python.pyimport("dlbook.practice.session").run];
}

const started = start();
const plain = (proxy) => proxy.toJs({ dict_converter: Object.fromEntries });

onmessage = async ({ data: { code, lab, solved, language } }) => {
  try {
    const [python, run] = await started;
    printed = 0;
    postMessage({ stage: 3 });
    const draw = (sketch) => (printed += 2000) < MOST_OUTPUT && postMessage({ sketch: plain(sketch) });
    postMessage({ result: plain(run(code, lab, python.toPy(solved), language, draw)) });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};
