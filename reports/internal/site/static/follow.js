// A page that is served follows the project's files. One that was opened from disk has no revision, and does not.
import { make } from "./dom.js";

const followNotice = make("p", { className: "notice", role: "alert" });

/**
 * Fetches a file of the site. If the project has errors, it shows them and returns null.
 * @param {string} name
 */
export async function fetchFresh(name) {
  const response = await fetch(name);
  if (response.ok) {
    followNotice.remove();
    return response;
  }
  followNotice.textContent = `This page is out of date. ${await response.text()}`;
  document.body.prepend(followNotice);
  return null;
}

/**
 * Calls update whenever the files are other than the page has them. It asks once a second, and only while the page is seen:
 * a request that stays open would take one of the few connections that all tabs share.
 * @param {() => Promise<boolean>} update It returns false to be called again.
 */
export async function follow(update) {
  let known = document.body.dataset.revision;
  while (known) {
    await new Promise((resume) => setTimeout(resume, 1000));
    if (document.hidden) continue;
    try {
      const { revision } = await (await fetch("api/revision")).json();
      if (revision !== known && (await update())) known = revision;
    } catch {
      // The server has stopped, and may start again.
    }
  }
}
