/** For a script that is fetched on demand. It settles even if the styles cannot be had. @param {URL | string} url */
export function loadStyles(url) {
  return new Promise((done) => {
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: url, onload: done, onerror: done }));
  });
}
