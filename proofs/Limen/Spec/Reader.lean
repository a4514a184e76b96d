/-! Reading numbers from the front of some bytes. -/
namespace Limen

structure Cursor where
  rest : List UInt8
  taken : Nat

abbrev Reader := StateT Cursor Option

namespace Reader

def byte : Reader UInt8
  | ⟨[], _⟩ => none
  | ⟨first :: rest, taken⟩ => some (first, ⟨rest, taken + 1⟩)

def join16 (low high : UInt8) : UInt16 := low.toUInt16 + 0x100 * high.toUInt16

def join32 (a b c d : UInt8) : UInt32 := a.toUInt32 + 0x100 * b.toUInt32 + 0x10000 * c.toUInt32 + 0x1000000 * d.toUInt32

/-- Little-endian, like `word`. -/
def half : Reader UInt16 := return join16 (← byte) (← byte)

def word : Reader UInt32 := return join32 (← byte) (← byte) (← byte) (← byte)

def bigEndianWord : Reader UInt32 := do
  let (a, b, c, d) := (← byte, ← byte, ← byte, ← byte)
  return join32 d c b a

/-- What was read, and how many bytes it took. -/
@[inline] def on {α} (reader : Reader α) (bytes : List UInt8) : Option (α × Nat) :=
  match reader ⟨bytes, 0⟩ with
  | some (value, cursor) => some (value, cursor.taken)
  | none => none

end Reader
end Limen
