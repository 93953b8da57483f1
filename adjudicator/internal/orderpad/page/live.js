import { openPad } from "./pad.js";

openPad();
