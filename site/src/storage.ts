// What outlasts a reload. Any use of storage may throw: it can be full, or turned off.

type Store = "sessionStorage" | "localStorage";

export function recall(key: string, store: Store = "localStorage"): unknown {
  try {
    return JSON.parse(window[store].getItem(`dabiao ${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** Reports whether the value was stored. */
export function remember(key: string, value: unknown, store: Store = "localStorage"): boolean {
  try {
    window[store].setItem(`dabiao ${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
