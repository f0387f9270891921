// Calls to the server. Every failure becomes an Error whose message a user can act on.

export async function call(method, path, body) {
  return (await send(method, path, body)).json();
}

export async function send(method, path, body) {
  let response;
  try {
    response = await fetch(`/api/${path}`, {
      method,
      headers: body ? { "Content-Type": "application/json" } : {},
      body: body && JSON.stringify(body),
    });
  } catch {
    throw new Error("Tellings is not running. Start `tellings serve` again and open the address that it prints.");
  }
  if (response.ok) return response;
  if (response.status === 413) throw new Error("That is more than the server takes at once. Send less text, or take back some edits.");
  const problem = await response.json().catch(() => ({}));
  throw new Error(problem.detail ?? `The server answered ${response.status}. Its terminal may say why.`);
}
