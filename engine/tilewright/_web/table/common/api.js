// Calls the server.

export class ApiError extends Error {
  constructor({ code, message, parts }) {
    super(message);
    this.code = code;
    this.parts = parts;
  }
}

export async function requestText(method, path, fields = {}, token = null) {
  const given = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null && value !== undefined));
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  let response, text;
  try {
    response = await (method === "POST"
      ? fetch(`/api/${path}`, {
          method,
          headers: { ...headers, "Content-Type": "application/json" },
          body: JSON.stringify(given),
        })
      : fetch(`/api/${path}?${new URLSearchParams(given)}`, { method, headers }));
    text = await response.text();
  } catch {
    throw new ApiError({ code: "offline", message: "The server does not answer. Try again when it is back." });
  }
  if (response.ok) return text;
  throw new ApiError(errorIn(text) ?? { code: "server", message: `The server answered with ${response.status}.` });
}

function errorIn(text) {
  try {
    return JSON.parse(text).error;
  } catch {
    return null; // a proxy's page, perhaps
  }
}

export const request = async (...given) => JSON.parse(await requestText(...given));
