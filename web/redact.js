// A URL's query often holds a key, as in ?token=..., which must not show in a screenshot or in a report of an error.

/** Leaves out the query and the password of each URL in a text, and the query after a file's name. @param {string} text */
export function redact(text) {
  return text.replace(/(:\/\/)[^\s/?#]*@/g, "$1").replace(/(:\/\/[^\s?]*|\S(?=\?[^\s?]*=))\?\S*?(?=[:,;"']*(\s|$))/g, "$1");
}
