// Requests to the server. URLs are relative, so they carry the token that the page was opened with.

export const GONE =
  "The studio has closed. Run “songstage studio” again, and open the address that it prints.";

export function address(path, query) {
  return `${path}?${new URLSearchParams(Object.entries(query).filter(([, value]) => value != null))}`;
}

export async function ask(path, query, options) {
  const response = await fetch(address(path, query), options).catch((error) => {
    throw error.name === "AbortError" ? error : new Error(GONE);
  });
  if (response.ok) return response;
  if (response.status === 400) throw new Error((await response.json()).problem);
  throw new Error(response.status === 403 ? GONE : "The studio met a bug; its terminal says more.");
}

export const getJson = async (path, query) => (await ask(path, query)).json();
export const getImage = async (path, query, signal) => (await ask(path, query, { signal })).blob();
export const post = async (path, query, body = {}) =>
  (await ask(path, query, { method: "POST", body: JSON.stringify(body) })).json();

/** Uploads a file. XMLHttpRequest is the only way to get upload progress in every browser. */
export function put(path, query, file, onProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("PUT", address(path, query));
    request.responseType = "json";
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onloadend = () =>
      request.status === 200
        ? resolve(request.response)
        : reject(new Error(request.response?.problem ?? `${file.name} could not be sent`));
    request.send(file);
  });
}
