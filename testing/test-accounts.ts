import { cookieHeader, testStudio } from "./test-studio";

export const ADMIN = { name: "Admin", email: "admin@example.com", password: "the admin's password" };

/** The result makes blank studios. */
export function blankStudios() {
  return async (variables = {}) => {
    const made = await testStudio({ example: false, variables });

    /** Keeps the cookies that it is given. A call gives the body, or rejects with the status and the detail. */
    function client(headers: Record<string, string> = {}) {
      const sent = { ...headers };
      async function call(method: string, path: string, body?: unknown) {
        const response = await made.caller(sent)(method, `/api/studio${path}`, body);
        const cookies = response.headers.getSetCookie();
        if (cookies.length > 0) Object.assign(sent, cookieHeader(cookies));
        const answer = await response.json();
        if (!response.ok) throw new Error(`${response.status} ${answer.detail}`);
        return answer;
      }
      return {
        headers: sent,
        call,
        get: (path: string) => call("GET", path),
        post: (path: string, body: object = {}) => call("POST", path, body),
      };
    }
    return { ...made, client };
  };
}
