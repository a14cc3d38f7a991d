import { render } from "preact";
import { App } from "./app.js";
import { loadEngine } from "./sandbox/sandbox.js";
import "./style/base.css";
import "./style/layout.css";
import "./style/panels.css";
import "./style/pictures.css";
import "./style/structures.css";
import "./style/plot.css";

// Fetched while the page is drawn. If it fails, the first job tries again and reports it.
loadEngine().catch(() => {});
render(<App />, document.body.appendChild(document.createElement("div")));
