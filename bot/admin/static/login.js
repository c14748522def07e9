// Browsers send a cookie to every port of a host, so at 127.0.0.1 any other user's server on this
// machine could be handed the session. The login therefore moves to a name under localhost that
// only this browser knows. It is kept in localStorage, which belongs to this port alone.

import { storage } from "./api.js";

// Safari, alone, may ask the network for such a name and find nothing.
if (!navigator.vendor.startsWith("Apple")) {
  const kept = storage("localStorage");
  kept.consoleName ??= crypto.randomUUID().replaceAll("-", "");
  location.replace(Object.assign(new URL(location), { hostname: `tutee-${kept.consoleName}.localhost` }));
}
