// The table page. Scripts move HTML about; every rule of the game stays on the server.

import "./boxes.js";
import "./controls.js";
import "./sending.js";
import { connect } from "./socket.js";

connect();
