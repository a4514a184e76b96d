//! The network boundary, end to end. `LIMEN_FULL=1` runs the long counts.

mod blocks;
mod bounds;
mod captures;
mod command_line;
mod connections;
mod conntrack;
mod conversations;
mod corpus;
mod datapath;
#[path = "../harness.rs"]
mod harness;
mod kernels;
mod lasting;
mod learning;
mod listening;
mod live;
mod manual;
mod mud;
mod names;
mod netfilter;
mod patterns;
mod random;
mod recordings;
mod restarts;
mod rig;
mod routers;
mod sealing;
mod sealing_live;
mod stress;
mod support;
mod updating;
mod widening;
