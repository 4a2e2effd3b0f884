package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
)

type file struct {
	name string
	mode fs.FileMode
	data []byte
}

// archive packs files in one folder, in the format that the target's users can open unaided.
func (r release) archive(t target, files []file) (name string, data []byte, err error) {
	folder := fmt.Sprintf("propmaster_%s_%s_%s", r.version, t.os, t.arch)
	name = folder + ".tar.gz"
	pack := r.tar
	if t.os == "windows" {
		name = folder + ".zip"
		pack = r.zip
	}
	var packed bytes.Buffer
	err = pack(&packed, folder, files)
	return name, packed.Bytes(), err
}

func (r release) tar(to io.Writer, folder string, files []file) error {
	squeezed := gzip.NewWriter(to)
	w := tar.NewWriter(squeezed)
	for _, f := range files {
		if err := w.WriteHeader(&tar.Header{Name: path.Join(folder, f.name), Mode: int64(f.mode), Size: int64(len(f.data)), ModTime: r.time}); err != nil {
			return err
		} else if _, err := w.Write(f.data); err != nil {
			return err
		}
	}
	return errors.Join(w.Close(), squeezed.Close())
}

func (r release) zip(to io.Writer, folder string, files []file) error {
	w := zip.NewWriter(to)
	for _, f := range files {
		header := &zip.FileHeader{Name: path.Join(folder, f.name), Method: zip.Deflate, Modified: r.time.UTC()}
		header.SetMode(f.mode)
		if entry, err := w.CreateHeader(header); err != nil {
			return err
		} else if _, err := entry.Write(f.data); err != nil {
			return err
		}
	}
	return w.Close()
}
