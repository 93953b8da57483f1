// Package prose reads a mail as people write it, and rewrites its orders into the strict form that package order reads.
//
// Each line is an order, talk, or unclear. A sentence is an order only if every word of it has a place in one, or belongs to a
// remark. It is talk only if it is shown to be. An unclear line is refused, and so nothing runs. The words are data, in the
// folder words. The same text in the same position is always read the same way, and only what the side knows is used.
package prose
