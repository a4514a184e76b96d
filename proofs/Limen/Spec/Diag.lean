/-! The conditions of INET-DIAG bytecode, with which Linux selects sockets. -/
namespace Limen.Diag

/-- Its most significant word is first. An IPv4 address is that word alone. -/
structure Address where
  (a b c d : UInt32)

structure Endpoint where
  address : Address
  port : UInt32

structure Socket where
  ipv6 : Bool
  /-- The kernel chose its port. -/
  autobound : Bool
  (device mark cgroupLow cgroupHigh : UInt32)
  (source destination : Endpoint)

inductive Side where
  | source | destination

def Socket.endpoint (socket : Socket) : Side → Endpoint
  | .source => socket.source
  | .destination => socket.destination

inductive Bound where
  | atLeast | atMost | exactly

inductive Prefix where
  | any
  | v4 (bits : UInt8) (address : UInt32)
  | v6 (bits : UInt8) (address : Address)

inductive Condition where
  /-- `NOP` and `JMP`. -/
  | always | never
  | autobound
  | port (side : Side) (bound : Bound) (port : UInt16)
  /-- A port of all ones stands for any. -/
  | host (side : Side) (port : UInt32) (network : Prefix)
  | device (index : UInt32)
  | mark (value mask : UInt32)
  | cgroup (low high : UInt32)

/-- What a prefix of so many bits covers of the word that starts at bit `start`. -/
def covered (bits start : UInt8) : UInt32 :=
  if bits ≤ start then 0 else if bits - start ≥ 32 then 0xffffffff else ~~~(0xffffffff >>> (bits - start).toUInt32)

def agree (bits start : UInt8) (a b : UInt32) : Bool := a &&& covered bits start == b &&& covered bits start

/-- An IPv4 prefix also matches the IPv6 addresses that map it. -/
def Prefix.holds (ipv6 : Bool) (own : Address) : Prefix → Bool
  | any => true
  | v4 bits address =>
    if ipv6 then own.a == 0 && own.b == 0 && own.c == 0xffff && agree bits 0 own.d address else agree bits 0 own.a address
  | v6 bits { a, b, c, d } => ipv6 && agree bits 0 own.a a && agree bits 32 own.b b && agree bits 64 own.c c && agree bits 96 own.d d

def Condition.holds (socket : Socket) : Condition → Bool
  | always => true
  | never => false
  | autobound => socket.autobound
  | port side .atLeast number => (socket.endpoint side).port ≥ number.toUInt32
  | port side .atMost number => (socket.endpoint side).port ≤ number.toUInt32
  | port side .exactly number => (socket.endpoint side).port == number.toUInt32
  | host side number network =>
    (number == 0xffffffff || (socket.endpoint side).port == number) && network.holds socket.ipv6 (socket.endpoint side).address
  | device index => socket.device == index
  | mark value mask => socket.mark &&& mask == value
  | cgroup low high => socket.cgroupLow == low && socket.cgroupHigh == high

/-- `yes` and `no` count bytes from the instruction's own start. -/
structure Instruction where
  condition : Condition
  yes : UInt8
  no : UInt16

/-- The input that Limen's machine code takes for a socket. An IPv4 address is mapped into IPv6. -/
def Socket.words (socket : Socket) (index : UInt32) : UInt32 :=
  let endpoint : Endpoint → List UInt32
    | { address := { a, b, c, d }, port } => if socket.ipv6 then [a, b, c, d, port] else [0, 0, 0xffff, a, port]
  let { ipv6, autobound, device, mark, cgroupLow, cgroupHigh, source, destination } := socket
  ([ipv6.toUInt32, autobound.toUInt32, device, mark, cgroupLow, cgroupHigh] ++ endpoint source ++ endpoint destination).getD index.toNat 0

end Limen.Diag
