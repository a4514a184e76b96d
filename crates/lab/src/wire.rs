//! Sending hand-made frames, from any MAC address.

use std::io::{self, IoSlice};
use std::os::fd::{AsRawFd, OwnedFd};

use rustix::net::{
    AddressFamily, MMsgHdr, SendAncillaryBuffer, SendFlags, SocketFlags, SocketType, netdevice, sendmmsg, socket_with,
};

use crate::Host;

pub struct Wire {
    socket: OwnedFd,
    pub ifindex: u32,
}

impl Wire {
    /// Opens a socket that sends frames through this interface of a host, and receives none.
    pub fn open(host: &Host, interface: &str) -> io::Result<Self> {
        let socket = host.run(|| socket_with(AddressFamily::PACKET, SocketType::RAW, SocketFlags::CLOEXEC, None))?;
        let ifindex = netdevice::name_to_index(&socket, interface)?;
        let address = libc::sockaddr_ll {
            sll_family: libc::AF_PACKET as u16,
            sll_protocol: 0,
            sll_ifindex: ifindex as i32,
            sll_hatype: 0,
            sll_pkttype: 0,
            sll_halen: 0,
            sll_addr: [0; 8],
        };
        // SAFETY: the pointer and the length are those of `address`, which outlives the call.
        let result =
            unsafe { libc::bind(socket.as_raw_fd(), (&raw const address).cast(), size_of_val(&address) as u32) };
        if result == 0 { Ok(Self { socket, ifindex }) } else { Err(io::Error::last_os_error()) }
    }

    /// Sends the frames in as few system calls as possible.
    pub fn send(&self, frames: &[Vec<u8>]) -> io::Result<()> {
        let slices: Vec<_> = frames.iter().map(|frame| [IoSlice::new(frame)]).collect();
        let mut controls: Vec<_> = frames.iter().map(|_| SendAncillaryBuffer::default()).collect();
        let mut messages: Vec<_> =
            slices.iter().zip(&mut controls).map(|(slice, control)| MMsgHdr::new(slice, control)).collect();
        let mut sent = 0;
        while sent < frames.len() {
            sent += sendmmsg(&self.socket, &mut messages[sent..], SendFlags::empty())?;
        }
        Ok(())
    }
}
