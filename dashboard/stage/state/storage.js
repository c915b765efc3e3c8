// JSON values in the browser's storage. A browser may forbid storage, or it may be full. The stage then works on
// without it, and forgets at a reload.

/** @param {"localStorage" | "sessionStorage"} area */
function jsonStorage(area) {
  return {
    /** The stored value, or null. @param {string} key */
    read(key) {
      try {
        return JSON.parse(globalThis[area].getItem(key) ?? "null");
      } catch {
        return null;
      }
    },

    /** The stored text as it is, or null. @param {string} key */
    readText(key) {
      try {
        return globalThis[area].getItem(key);
      } catch {
        return null;
      }
    },

    /** Null removes the value. @param {string} key @param {unknown} value */
    write(key, value) {
      try {
        if (value === null) globalThis[area].removeItem(key);
        else globalThis[area].setItem(key, JSON.stringify(value));
      } catch { /* See the top of this file. */ }
    },
  };
}

export const browserStorage = jsonStorage("localStorage");
export const tabStorage = jsonStorage("sessionStorage");
