// Each panel wires itself to the page when it is imported.

import "./charts.js";
import "./entities.js";
import "./faults.js";
import "./frames.js";
import "./gestures.js";
import "./history.js";
import "./keys.js";
import "./resources.js";
import "./schedule.js";
import "./transport.js";
import "./view.js";
import { connect } from "./connection.js";

// What is scrolled to must not end up under the header, which grows with its notices.
const header = document.querySelector("header");
new ResizeObserver(() => document.documentElement.style.setProperty("--header", `${header.offsetHeight}px`)).observe(header);

connect();
