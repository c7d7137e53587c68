// Small things that this browser keeps for this seat. Storage may be full or switched off.

const prefix = `chase:${document.body.dataset.seat}:`;

export function recall(name, otherwise, storage = "localStorage") {
  try {
    return JSON.parse(window[storage].getItem(prefix + name)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function store(name, value, storage = "localStorage") {
  try {
    window[storage].setItem(prefix + name, JSON.stringify(value));
  } catch {
    // The page works as well without.
  }
}
