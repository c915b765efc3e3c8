// Asks Python about lessons, over plain HTTP. The other half is dashboard/lessons/route.py.

export const LESSON_PATH = "stage-lesson";
const NO_ANSWER = "the server is not answering";

/**
 * How a request names a lesson: by a `code` as in a link, by its `text`, or by a `file` in base64.
 * @typedef {{ code: string } | { text: string } | { file: string }} Source
 */

// Python has refused something, or could not be reached. The message is a clause for the visitor to read.
export class LessonFault extends Error {
  /** @param {string} cause @param {number | null} line */
  constructor(cause, line = null) {
    super(cause);
    this.line = line;
    this.isNetwork = cause === NO_ANSWER;
  }
}

/** Throws LessonFault. @param {string} root The app's address. @param {string} action @param {object} request */
export async function askAboutLesson(root, action, request) {
  const sent = fetch(`${root}${LESSON_PATH}/${action}`, { method: "POST", body: JSON.stringify(request) });
  const response = await sent.catch(() => null);
  if (response?.status === 413) throw new LessonFault("it is far larger than a lesson may be");
  const answer = response?.ok ? await response.json().catch(() => null) : null;
  if (answer === null) throw new LessonFault(NO_ANSWER);
  if (answer.fault) throw new LessonFault(answer.fault, answer.line);
  return answer;
}

/** As `askAboutLesson`, but it waits for a server that is away. @param {Parameters<askAboutLesson>} request */
export async function askUntilAnswered(...request) {
  for (;;) {
    try {
      return await askAboutLesson(...request);
    } catch (fault) {
      if (!(/** @type {LessonFault} */ (fault).isNetwork)) throw fault;
      await new Promise((done) => setTimeout(done, 1000));
    }
  }
}

/** @param {File} file @returns {Promise<Source>} */
export function sourceOfFile(file) {
  return new Promise((done, fail) => {
    const reader = new FileReader();
    reader.onload = () => done({ file: String(reader.result).replace(/^data:([^,]*,)?/, "") });
    reader.onerror = () => fail(new LessonFault("the file could not be read"));
    reader.readAsDataURL(file.slice(0, 2_000_000)); // Any more would be refused anyway.
  });
}
