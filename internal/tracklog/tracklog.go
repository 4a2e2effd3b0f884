// Package tracklog has the facts about the tracking log that several packages need: where it lies, and how it names a model's art.
package tracklog

import (
	"path"
	"strings"
)

// Folder returns the folder of records that belongs to a tracking file: tracking-log for tracking.yaml.
func Folder(tracking string) string {
	return strings.TrimSuffix(tracking, path.Ext(tracking)) + "-log"
}

const hashJoiner = "+"

// JoinHashes returns the hash of a model's art, given those of its facings.
func JoinHashes(hashes []string) string { return strings.Join(hashes, hashJoiner) }

// SplitHash returns the hashes of a model's facings.
func SplitHash(hash string) []string { return strings.Split(hash, hashJoiner) }
