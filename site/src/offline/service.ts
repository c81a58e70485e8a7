// The service worker. It keeps one whole version of the site, and answers from that with or without a network.

declare const self: ServiceWorkerGlobalScope;

// Other sites may share the host, and so its caches.
const prefix = `dabiao ${self.registration.scope} `;
const version = prefix + SITE.digest;

async function install() {
  const cache = await caches.open(version);
  await cache.addAll(SITE.files.map((file) => new Request(file, { cache: "no-cache" })));
  await self.skipWaiting();
}

async function activate() {
  const outdated = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== version);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(request: Request) {
  const address = request.url.replace(/\/index\.html\b/, "/");
  return (await caches.match(address, { cacheName: version, ignoreSearch: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));

export {};
