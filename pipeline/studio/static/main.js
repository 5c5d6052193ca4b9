// Each module wires its own part of the page to the store.

import "./header.js";
import "./tabs.js";
import "./timeline.js";
import "./strip.js";
import "./shot.js";
import "./nudge.js";
import "./section.js";
import "./takes.js";
import "./look.js";
import "./titles.js";
import "./release.js";
import "./keys.js";
import { poll } from "./sync.js";

poll();
