// Requests to the server. A refusal is an Error with its `status` and what else the server said.

export async function request(path, options) {
  let response;
  try {
    response = await fetch(`api/${path}`, options);
  } catch {
    throw Object.assign(new Error("the server cannot be reached. Run “exchart review” again and open its new link."), {
      status: 0,
    });
  }
  if (response.ok) return response;
  const text = await response.text();
  const said = response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : { error: text };
  throw Object.assign(new Error(said.error ?? `the server answered ${response.status}.`), said, {
    status: response.status,
  });
}

export const get = async (path) => (await request(path)).json();

export async function post(path, body) {
  const headers = { "Content-Type": body instanceof Blob ? "application/octet-stream" : "application/json" };
  return (
    await request(path, { method: "POST", headers, body: body instanceof Blob ? body : JSON.stringify(body) })
  ).json();
}

export async function pictureOf(id) {
  try {
    const response = await request(`charts/${id}/picture`);
    const bitmap = await createImageBitmap(await response.blob());
    const picture = { bitmap, shrink: Number(response.headers.get("X-Shrink")), vertices: [] };
    // The picture does not wait for them, and without them snapping goes by its ink.
    get(`charts/${id}/vertices`).then(({ points }) => (picture.vertices = points), console.warn);
    return picture;
  } catch (error) {
    return { fault: error.message, changed: Boolean(error.changed) };
  }
}
