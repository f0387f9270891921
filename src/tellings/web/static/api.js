// Calls to the server. Every failure becomes an Error whose message a user can act on.
// It has the response's `status`, unless there was no response.

export async function call(method, path, body, signal) {
  return (await send(method, path, body, signal)).json();
}

// The `body` is a file, or else it is sent as JSON.
export async function send(method, path, body, signal) {
  const isFile = body instanceof Blob;
  const fail = (message, status) => Object.assign(new Error(message), { status });
  let response;
  try {
    response = await fetch(`/api/${path}`, {
      method,
      signal,
      headers: body ? { "Content-Type": isFile ? "application/octet-stream" : "application/json" } : {},
      body: isFile ? body : body && JSON.stringify(body),
    });
  } catch {
    throw fail("Tellings is not running. Start `tellings serve` again and open the address that it prints.");
  }
  if (response.ok) return response;
  if (response.status === 413) throw fail("That is more than the server takes at once. Send less text, or take back some edits.", 413);
  const problem = await response.json().catch(() => ({}));
  throw fail(problem.detail ?? `The server answered ${response.status}. Its terminal may say why.`, response.status);
}
