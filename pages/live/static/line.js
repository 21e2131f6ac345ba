// The socket: one message under way at a time, and a new connection whenever it goes quiet.

const RETRY_MS = 500;
const ANSWER_MS = 8000;
const HEARTBEAT_MS = 10000;

export class Line {
  isOpen = true;
  troubled = false;
  /** The server is there, and does not take this browser's key. */
  isShutOut = false;

  constructor(path, key, page) {
    this.path = path;
    this.url = `${location.origin.replace(/^http/, "ws")}${path}?key=${encodeURIComponent(key)}`;
    this.page = page;
    this.reopen();
    setInterval(() => this.pump(true), HEARTBEAT_MS);
    document.addEventListener("visibilitychange", () => this.pump(true));
  }

  get isWell() {
    return this.isOpen && !this.troubled;
  }

  /** It asks over HTTP first: Firefox delays a socket by up to a minute after others have failed. */
  async reopen() {
    this.hangUp();
    this.wait(() => this.lost(), ANSWER_MS);
    const { signal } = (this.asking = new AbortController());
    const answer = await fetch(this.path, { signal }).catch(() => null);
    if (signal.aborted) return;
    this.isShutOut = answer?.status === 403;
    if (answer?.ok) this.connect();
    else this.lost();
  }

  connect() {
    this.socket = new WebSocket(this.url);
    this.socket.onopen = () => this.transmit(this.page.greeting());
    this.socket.onmessage = ({ data }) => this.hear(JSON.parse(data));
    this.socket.onclose = () => this.lost();
    this.wait(() => this.lost(), ANSWER_MS);
  }

  /** After a sleep the socket may look open and be dead, so nothing is believed until it answers. */
  wake() {
    this.isOpen = false;
    this.reopen();
    this.page.onChange();
  }

  pump(evenIfEmpty = false) {
    if (this.waiting) return;
    const taps = this.page.nextTaps();
    if (taps.length || evenIfEmpty) this.transmit({ taps });
  }

  transmit(message) {
    this.socket.send(JSON.stringify(message));
    this.wait(() => this.lost(), ANSWER_MS);
  }

  hear(reply) {
    this.isOpen = true;
    this.page.onReply(reply);
    if (reply.answers || (reply.trouble && !this.waiting)) {
      this.troubled = Boolean(reply.trouble);
      this.stopWaiting();
      if (this.troubled) this.wait(() => this.pump(true), RETRY_MS);
      else this.pump();
    }
    this.page.onChange();
  }

  lost() {
    this.hangUp();
    this.isOpen = false;
    this.wait(() => this.reopen(), RETRY_MS);
    this.page.onChange();
  }

  hangUp() {
    this.asking?.abort();
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
  }

  wait(then, ms) {
    this.stopWaiting();
    this.waiting = setTimeout(() => {
      this.stopWaiting();
      then();
    }, ms);
  }

  stopWaiting() {
    clearTimeout(this.waiting);
    this.waiting = null;
  }
}
