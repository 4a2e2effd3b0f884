package png

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"slices"
)

// headerEnd is the length of the signature and the IHDR chunk, with which every PNG starts.
const headerEnd = 33

const sealKeyword = "Propmaster\x00"

// sealOf returns a text chunk that holds a checksum of all else in a file.
func sealOf(header, rest []byte) []byte {
	sum := crc32.Update(crc32.ChecksumIEEE(header), crc32.IEEETable, rest)
	body := fmt.Appendf(nil, "tEXt%s%08x", sealKeyword, sum)
	chunk := binary.BigEndian.AppendUint32(nil, uint32(len(body)-len("tEXt")))
	chunk = append(chunk, body...)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(body))
}

// Seal returns a PNG file with a checksum of itself inside, so that a later run can tell whether it is still as we wrote it.
func Seal(file []byte) []byte {
	return slices.Concat(file[:headerEnd], sealOf(file[:headerEnd], file[headerEnd:]), file[headerEnd:])
}

// CheckSeal reports whether a file has a seal, and whether that still fits the file.
func CheckSeal(file []byte) (sealed, intact bool) {
	sealEnd := headerEnd + len(sealOf(nil, nil))
	if len(file) < sealEnd || !bytes.Contains(file, []byte("tEXt"+sealKeyword)) {
		return false, false
	}
	return true, bytes.Equal(file[headerEnd:sealEnd], sealOf(file[:headerEnd], file[sealEnd:]))
}

// ZlibHeader returns the two bytes that start the pixels of a file, if those follow its header at once. They differ
// between encoders. Paint programs put chunks of their own first, and their files give zeros.
func ZlibHeader(file []byte) [2]byte {
	const pixelsStart = headerEnd + 8
	if len(file) < pixelsStart+2 || string(file[pixelsStart-4:pixelsStart]) != "IDAT" {
		return [2]byte{}
	}
	return [2]byte(file[pixelsStart:])
}
