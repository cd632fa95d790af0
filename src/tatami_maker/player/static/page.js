// The page to hand out, which carries its book.

import { openBook } from "./book.js";

openBook(JSON.parse(document.getElementById("book")?.textContent ?? ""));
