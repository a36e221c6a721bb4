// Shows a notice, opens its scene, and renews the subscription. It serves no pages.
importScripts("renewal.js");

addEventListener("push", (event) => {
  const { title, body, url, tag = url } = event.data.json();
  const options = { body, data: url, tag, renotify: true, icon: "/static/icon.png" };
  event.waitUntil(registration.showNotification(title, options));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(clients.openWindow(event.notification.data));
});

addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renewal.renew(registration.pushManager)));
