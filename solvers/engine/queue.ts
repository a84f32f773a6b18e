import type { Cost } from "./cost.ts";
import { doubled } from "./workspace.ts";

/** What a bucket takes beside its items: itself, its array, and its place in the map. */
const BUCKET_BYTES = 580;
const RECENT = 8;

/**
 * A list of whole numbers. Plain arrays would take twice the room, and their
 * garbage would pile up from one large search to the next.
 */
class Bucket {
  items: Int32Array = new Int32Array(16);
  length = 0;
  /** It is -1 while the bucket is out of the queue. */
  priority: Cost = -1;

  pop(): number {
    return this.items[--this.length];
  }
}

/**
 * A priority queue of numbers, with a bucket for each priority. Many items share
 * one, so only the distinct priorities are kept in a heap. Time and memory follow
 * the items, however large the priorities are.
 */
export class BucketQueue {
  private readonly buckets: Map<Cost, Bucket> = new Map();
  private readonly heap: Cost[] = [];
  /** The bucket that was removed last, to be used again. */
  private spare: Bucket | undefined;
  /** The buckets pushed to last, by their priorities' low bits: the map is slower. */
  private readonly recent: Bucket[] = Array(RECENT).fill(new Bucket());
  /** How many items the buckets have grown to hold. */
  private capacity = 0;

  /** The least priority, or `Infinity` if the queue is empty. */
  get least(): Cost {
    return this.heap.length > 0 ? this.heap[0] : Infinity;
  }

  /** The items with the least priority, oldest first. It grows as more come. */
  get first(): Bucket {
    return this.buckets.get(this.heap[0])!;
  }

  /** The memory in use. */
  get bytes(): number {
    return BUCKET_BYTES * this.heap.length + 4 * this.capacity;
  }

  push(priority: Cost, item: number): void {
    const slot = typeof priority === "number" ? priority & (RECENT - 1) : 0;
    let bucket = this.recent[slot];
    if (bucket.priority !== priority) {
      bucket = this.buckets.get(priority) ?? this.addBucket(priority);
      this.recent[slot] = bucket;
    }
    if (bucket.length === bucket.items.length) {
      this.capacity += bucket.length;
      bucket.items = doubled(bucket.items);
    }
    bucket.items[bucket.length++] = item;
  }

  /** Removes the bucket with the least priority. */
  shift(): void {
    const { heap } = this;
    this.capacity -= this.spare?.items.length ?? 0;
    this.spare = this.first;
    this.spare.length = 0;
    this.buckets.delete(heap[0]);
    this.spare.priority = -1;
    const last = heap.pop()!;
    for (let at = 0; at < heap.length;) {
      let child = 2 * at + 1;
      if (child + 1 < heap.length && heap[child + 1] < heap[child]) child++;
      const sinks = child < heap.length && heap[child] < last;
      heap[at] = sinks ? heap[child] : last;
      at = sinks ? child : heap.length;
    }
  }

  private addBucket(priority: Cost): Bucket {
    const { heap, spare } = this;
    const bucket = spare ?? new Bucket();
    if (!spare) this.capacity += bucket.items.length;
    this.spare = undefined;
    bucket.priority = priority;
    this.buckets.set(priority, bucket);
    let at = heap.length;
    for (; at > 0 && heap[(at - 1) >> 1] > priority; at = (at - 1) >> 1) {
      heap[at] = heap[(at - 1) >> 1];
    }
    heap[at] = priority;
    return bucket;
  }
}
