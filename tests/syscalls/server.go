// SPDX-License-Identifier: MIT OR Apache-2.0

// A small web server to learn and confine: server PORT STATE.
package main

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
)

func act(target string) error {
	if port := strings.TrimPrefix(target, "/to?port="); port != target {
		peer, err := net.Dial("tcp", "127.0.0.1:"+port)
		if err == nil {
			peer.Close()
		}
		return err
	}
	_, err := os.ReadFile(strings.TrimPrefix(target, "/file"))
	return err
}

func serve(client net.Conn) {
	defer client.Close()
	request := bufio.NewReader(client)
	line, _ := request.ReadString('\n')
	words := strings.Fields(line)
	io.Copy(io.Discard, request)
	runtime.GC()
	if len(words) > 1 && act(words[1]) == nil {
		fmt.Fprint(client, "HTTP/1.0 200 OK\r\n\r\n")
	} else {
		fmt.Fprint(client, "HTTP/1.0 403 Forbidden\r\n\r\n")
	}
}

func main() {
	if len(os.Args) < 3 {
		fmt.Println("hello")
		return
	}
	stop := make(chan os.Signal, 1)
	signal.Notify(stop, syscall.SIGTERM)
	listener, err := net.Listen("tcp", "127.0.0.1:"+os.Args[1])
	if err != nil {
		panic(err)
	}
	starts := filepath.Join(os.Args[2], "starts")
	earlier, _ := os.ReadFile(starts)
	if err := os.WriteFile(starts, append(earlier, '.'), 0o644); err != nil {
		panic(err)
	}
	if manager, err := net.Dial("unixgram", os.Getenv("NOTIFY_SOCKET")); err == nil {
		fmt.Fprint(manager, "READY=1")
	}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go serve(client)
		}
	}()
	<-stop
}
