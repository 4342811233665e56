// A browser's tabs tell each other of the revisions that they save.

/** Returns the way to announce a revision of someone's work on an item, by its name. */
export function joinTabs(hear: (name: string, revision: number) => void) {
  const channel = new BroadcastChannel("wenmai.revisions");
  channel.onmessage = ({ data }) => hear(data.name, data.revision);
  return (name: string, revision: number) => channel.postMessage({ name, revision });
}

/** What one visit has heard from other tabs. */
export class Announcements {
  private highest = 0;

  hear(revision: number): void {
    this.highest = Math.max(this.highest, revision);
  }

  areBeyond(revision: number): boolean {
    return this.highest > revision;
  }

  /**
   * Whether the server's answer lags behind them. The request was on its way already, or else the
   * server has been restored from a backup, so that is believed only once.
   */
  contradict(revision: number): boolean {
    if (!this.areBeyond(revision)) return false;
    this.highest = 0;
    return true;
  }
}
