import { csrfHeaders } from "./csrf";
import { API, ask, RequestError, send, signedOut } from "./request";

interface DataFile {
  name: string;
  size: number;
}

export const DATA_FORMATS = ".json,.geojson,.jsonl,.ndjson,.csv,.tsv,.arrow,.arrows,.feather,.npy";

const pathOf = (name: string) => `/files/${encodeURIComponent(name)}`;

export const files = {
  list: () => ask<{ files: DataFile[]; examples: string[] }>("GET", "/files"),
  remove: (name: string) => send("DELETE", pathOf(name)),
  address: (name: string) => API + pathOf(name),

  /** Stores a file, telling what share of it has been sent, which `fetch` cannot. */
  upload(name: string, file: File, onProgress: (share: number) => void, signal: AbortSignal): Promise<DataFile> {
    return new Promise((resolve, reject) => {
      const request = new XMLHttpRequest();
      request.open("PUT", API + pathOf(name));
      for (const [header, value] of Object.entries(csrfHeaders())) request.setRequestHeader(header, value);
      request.responseType = "json";
      request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
      request.onload = () =>
        request.status < 300
          ? resolve(request.response)
          : reject(request.status === 401 ? signedOut() : RequestError.refused(request.status, request.response));
      request.onerror = () => reject(RequestError.unanswered());
      request.onabort = () => reject(signal.reason);
      signal.addEventListener("abort", () => request.abort());
      request.send(file);
    });
  },
};
