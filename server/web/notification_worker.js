/**
 * Shows the pages' notifications, one for each page at most. Phones let only a service worker do so.
 * It answers no request, and caches nothing.
 */

/** TypeScript cannot know a worker's globals and a page's in one project. @type {any} */
const worker = self;

/** One at a time, or a notification could appear after it had been withdrawn. @type {Promise<unknown>} */
let last = Promise.resolve();

/** @param {string} page @param {{title: string, address: string} | null} wanted */
async function replace(page, wanted) {
  for (const shown of await worker.registration.getNotifications({ tag: page })) shown.close();
  if (!wanted) return;
  const options = { body: "Tapedeck", icon: "icon.svg", tag: page, data: wanted.address };
  await worker.registration.showNotification(wanted.title, options);
}

/** @param {Notification} notification */
async function goTo({ tag, data }) {
  const page = await worker.clients.get(tag);
  await (page ? page.focus() : worker.clients.openWindow(data));
}

addEventListener("message", (/** @type {any} */ event) => {
  const next = () => replace(event.source.id, event.data);
  event.waitUntil((last = last.then(next, next)));
});

addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(goTo(event.notification));
});
