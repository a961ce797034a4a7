// Storage may be full or switched off. Saving goes on without it, and leaving with unsaved text still asks first.
export function withStorage(use) {
  try {
    return use(localStorage);
  } catch (error) {
    console.warn("The browser's storage cannot be used.", error);
    return undefined;
  }
}
