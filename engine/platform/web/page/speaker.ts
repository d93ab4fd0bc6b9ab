// Sounds and music. A browser stays silent until the user has pressed something.
import type { Bytes } from "./disk.ts";

// A longer file is probably music, and is not decoded until it is wanted.
const MOST_BYTES_DECODED_EARLY = 100_000;
const MOST_VOICES = 32;
const SAME_MOMENT = 0.005;

interface Sound {
  name: string;
  /** Until decoding begins. */
  bytes?: Bytes;
  buffer?: AudioBuffer;
  began: number;
}

interface Music {
  sound: Sound;
  source: AudioBufferSourceNode;
  gain: GainNode;
}

export class Speaker {
  readonly #sounds = new Map<number, Sound>();
  readonly #voices = new Set<AudioBufferSourceNode>();
  readonly #complain: (message: string) => void;
  #decoder?: OfflineAudioContext;
  #output?: { context: AudioContext; master: GainNode };
  #music?: Music;
  #volume = 1;

  constructor(complain: (message: string) => void) {
    this.#complain = complain;
  }

  /** Call it while handling a press. */
  wake(): void {
    if (!this.#output) {
      const context = new AudioContext();
      this.#output = { context, master: new GainNode(context, { gain: this.#volume }) };
      this.#output.master.connect(context.destination);
    }
    if (this.#output.context.state !== "running") this.#output.context.resume();
  }

  followVisibility(): void {
    if (document.hidden) this.#output?.context.suspend();
    else this.#output?.context.resume();
  }

  setVolume(volume: number): void {
    this.#volume = volume;
    if (this.#output) this.#output.master.gain.value = volume;
  }

  take(id: number, name: string, bytes: Bytes): void {
    this.#sounds.set(id, { name, bytes, began: -1 });
  }

  /** Decodes the short sounds, so that each is ready for its first use. */
  prepare(): void {
    for (const sound of this.#sounds.values())
      if (sound.bytes && sound.bytes.length <= MOST_BYTES_DECODED_EARLY) this.#decode(sound);
  }

  async #decode(sound: Sound): Promise<void> {
    const { bytes } = sound;
    if (!bytes) return;
    delete sound.bytes;
    this.#decoder ??= new OfflineAudioContext(2, 1, 44100);
    try {
      sound.buffer = await this.#decoder.decodeAudioData(bytes.buffer);
    } catch {
      this.#complain(`${sound.name}: this browser cannot play the sound`);
    }
  }

  forget(): void {
    this.#sounds.clear();
    this.followMusic(0, 0, false);
    for (const voice of this.#voices) voice.stop();
  }

  #start(sound: Sound, volume: number, pitch = 1, pan = 0): Music | undefined {
    if (!this.#output || !sound.buffer) return undefined;
    const { context, master } = this.#output;
    const source = new AudioBufferSourceNode(context, { buffer: sound.buffer, playbackRate: pitch });
    const gain = new GainNode(context, { gain: volume });
    // Even at the centre, a panner would make a mono sound quieter.
    const placed = pan ? gain.connect(new StereoPannerNode(context, { pan })) : gain;
    source.connect(gain);
    placed.connect(master);
    source.start();
    return { sound, source, gain };
  }

  async play(id: number, volume: number, pitch: number, pan: number): Promise<void> {
    const sound = this.#sounds.get(id);
    const now = performance.now() / 1000;
    if (!sound || !this.#output || now - sound.began < SAME_MOMENT) return;
    sound.began = now;
    await this.#decode(sound);
    const source = this.#start(sound, Math.min(volume, 1), pitch, pan)?.source;
    if (!source) return;
    const [oldest] = this.#voices;
    if (oldest && this.#voices.size >= MOST_VOICES) {
      oldest.stop();
      this.#voices.delete(oldest);
    }
    this.#voices.add(source);
    source.onended = () => this.#voices.delete(source);
  }

  /** Call it on every frame with what should be heard; 0 is nothing. */
  followMusic(id: number, volume: number, paused: boolean): void {
    const sound = this.#output && this.#sounds.get(id);
    if (this.#music?.sound !== sound) {
      this.#music?.source.stop();
      if (sound) this.#decode(sound);
      this.#music = sound && this.#start(sound, 0);
    }
    if (!this.#music) return;
    const { source, gain } = this.#music;
    source.loop = true;
    setParameter(source.playbackRate, paused ? 0 : 1);
    setParameter(gain.gain, paused ? 0 : Math.min(volume, 1));
  }
}

// Each assignment is a message to the sound's thread.
function setParameter(parameter: AudioParam, value: number): void {
  if (parameter.value !== Math.fround(value)) parameter.value = value;
}
