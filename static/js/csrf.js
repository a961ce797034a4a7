// Signing in again, in any tab, changes the token, so it is read afresh for each request.
export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
}
