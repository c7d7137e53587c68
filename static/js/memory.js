// Small things that this browser keeps. Storage may be full or switched off.

function shelf(storage, prefix) {
  return {
    get(name, otherwise) {
      try {
        return JSON.parse(window[storage].getItem(prefix + name)) ?? otherwise;
      } catch {
        return otherwise;
      }
    },
    set(name, value) {
      try {
        window[storage].setItem(prefix + name, JSON.stringify(value));
      } catch {
        // The page works as well without.
      }
    },
  };
}

export const ofDevice = shelf("localStorage", "chase:");
export const ofSeat = shelf("localStorage", `chase:${document.body.dataset.seat}:`);
export const ofTab = shelf("sessionStorage", `chase:${document.body.dataset.seat}:`);
