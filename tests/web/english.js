// Importing this makes the page's modules speak English.

import english from "../../src/seabattle/web/languages/en.js";
import { speak } from "../../src/seabattle/web/lib/language.js";

speak("en", english);
