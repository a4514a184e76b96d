//! Confines itself with the policy in a file, and then tries to open that file again.

fn main() -> Result<(), String> {
    let path = std::env::args().nth(1).ok_or("usage: confine POLICY")?;
    limen_syscalls::confine_file(&path).map_err(|error| error.to_string())?;
    std::fs::File::open(&path).map(drop).map_err(|error| format!("confined: {error}"))
}
