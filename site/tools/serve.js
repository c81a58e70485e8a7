// Serves site/build until Ctrl-C.

import { serve } from "./server.js";

const { address } = await serve();
console.log(`dabiao is at ${address}`);
