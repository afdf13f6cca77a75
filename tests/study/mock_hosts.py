"""Stand-ins for JATOS and Pavlovia: servers on this machine, with scripts that behave as those hosts' own do."""

import json
import mimetypes
import threading
import zipfile
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

# jatos.js sends its requests one after another, and rejects a change to a batch session that is out of date.
JATOS_SCRIPT = """{
  const post = (path, body) => fetch(path, {method: "POST", body}).then((reply) => reply.ok || Promise.reject(reply));
  let queue = Promise.resolve(), session;
  const queued = (path, body) => (queue = queue.catch(() => {}).then(() => post(path, body)));
  const sync = async () => (session = await (await fetch("session")).json());
  window.jatos = {
    workerId: "4", studyResultId: location.pathname.split("/")[2],
    urlQueryParameters: Object.fromEntries(new URLSearchParams(location.search)),
    onLoad: (then) => sync().then(then),
    appendResultData: (text) => queued("save", text),
    endStudyAjax: () => queued("end", ""),
    batchSession: {
      get: (key) => session.data[key],
      set: (key, value) => post("session", JSON.stringify({version: session.version, data: {[key]: value}}))
        .finally(sync),
    },
  };
}"""
# The plugin ends its trial after a failure too. Without an errorCallback it writes the error over the page.
PAVLOVIA_SCRIPT = """window.jsPsychPavlovia = class {
  static info = {name: "pavlovia", parameters: {command: {type: jsPsychModule.ParameterType.STRING, default: "init"},
    errorCallback: {type: jsPsychModule.ParameterType.FUNCTION, default: () => (document.body.innerHTML = "error")}}};
  constructor(jsPsych) { this.jsPsych = jsPsych; }
  async trial(_, {command, errorCallback}) {
    try {
      const body = command == "finish" ? this.jsPsych.data.get().csv() : "";
      const reply = await fetch(command == "finish" ? "save" : "open", {method: "POST", body});
      if (!reply.ok) throw new Error(reply.statusText);
    } catch (error) { errorCallback(error); }
    this.jsPsych.finishTrial();
  }
};"""


class MockHost(ThreadingHTTPServer):
    """Serves `files` under /publix/RUN/ or /anything/RUN/. Posts to the names in `failing` get an error."""

    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files, self.failing = files, set()
        self.posted = defaultdict(list)  # By the name that was posted to: each run and body.
        self.session = {"version": 0, "data": {}}
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def export(self, folder):
        """A file for each save, as Pavlovia keeps them."""
        folder.mkdir(exist_ok=True)
        for number, (_, body) in enumerate(self.posted["save"]):
            (folder / f"{number}.csv").write_bytes(body)
        return folder

    def results(self, path):
        """Every run's data in one file, as JATOS exports it."""
        path.write_bytes(b"".join(body for _, body in self.posted["save"]))
        return path


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.partition("?")[0].split("/", 3)[-1]
        body = json.dumps(self.server.session).encode() if name == "session" else self.server.files.get(name)
        self._reply(404 if body is None else 200, body or b"", mimetypes.guess_type(name)[0] or "text/html")

    def do_POST(self):
        _, _, run, name = self.path.split("/")
        body, server = self.rfile.read(int(self.headers["content-length"])), self.server
        if name in server.failing:
            return self._reply(500)
        if name == "session":
            change = json.loads(body)
            if change["version"] != server.session["version"]:
                return self._reply(409)
            server.session = {"version": change["version"] + 1, "data": change["data"]}
        server.posted[name].append((run, body))
        return self._reply(200)

    def _reply(self, status, body=b"", kind="text/plain"):
        self.send_response(status)
        self.send_header("content-type", kind)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def jatos(folder):
    """Imports the experiment's archive, and serves its component at /publix/RUN/start."""
    with zipfile.ZipFile(folder / "jatos.jzip") as archive:
        (properties,) = (name for name in archive.namelist() if name.endswith(".jas") and "/" not in name)
        study = json.loads(archive.read(properties))["data"]
        files = {name.removeprefix(f"{study['dirName']}/"): archive.read(name) for name in archive.namelist()}
    (component,) = study["componentList"]
    assert component["reloadable"]
    return MockHost(files | {"start": files[component["htmlFilePath"]], "jatos.js": JATOS_SCRIPT.encode()})


def pavlovia(folder):
    """Serves the folder at /run/NAME/index.html."""
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    plugin = {"lib/vendors/jquery-2.2.0.min.js": b"", "lib/jspsych-7-pavlovia-2022.1.1.js": PAVLOVIA_SCRIPT.encode()}
    return MockHost(files | plugin)
