//! What a boundary declares: its fields, kinds of event and actions.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use crate::{Diagnostic, Event, Expr, Source, ones, syntax};

/// A field's place in its boundary's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FieldId(pub u16);

/// A set of kinds of event, one bit for each entry of [`Boundary::kinds`].
pub type Kinds = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Flag,
    /// An unsigned number of this many bits.
    Number(u32),
    /// An unsigned number of this many bits, printed in hexadecimal.
    Hex(u32),
    Mac,
    Ipv4,
    Ipv6,
    /// A class, a subclass and a protocol, as in `03:01:*`.
    Class,
    Text,
    /// A payload of at most this many bytes, which rules can slice.
    Bytes(u32),
}

impl Type {
    /// Returns the width of a value, for the types whose values are numbers.
    pub const fn bits(self) -> Option<u32> {
        match self {
            Self::Flag => Some(1),
            Self::Number(bits) | Self::Hex(bits) => Some(bits),
            Self::Class => Some(24),
            Self::Mac => Some(48),
            Self::Ipv4 => Some(32),
            Self::Ipv6 => Some(128),
            Self::Text | Self::Bytes(_) => None,
        }
    }

    pub fn max(self) -> u128 {
        self.bits().map_or(u128::MAX, ones)
    }
}

/// Checks a string that a rule compares a field with, and gives its canonical form.
type Normalize = fn(&str) -> Result<String, String>;

/// The values that a bare word stands for: one, or a whole group. The parser gives an error its place.
type Words = fn(&str) -> Result<Vec<&'static str>, Diagnostic>;

/// The state that a policy can declare. Each takes a spare field of its boundary, and gives it a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Flag,
    Counter,
    /// A count of the other devices that meet a condition.
    Census,
}

impl State {
    pub const ALL: [Self; 3] = [Self::Flag, Self::Counter, Self::Census];

    pub fn keyword(self) -> &'static str {
        match self {
            Self::Flag => "flag",
            Self::Counter => "counter",
            Self::Census => "census",
        }
    }
}

/// A field. Parser, evaluator, diagrams and the reference page all come from this.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub name: &'static str,
    pub ty: Type,
    pub doc: &'static str,
    pub kinds: Kinds,
    /// The condition under which an event has this field.
    pub when: Option<&'static str>,
    /// The field may be absent for reasons that no other field shows.
    pub optional: bool,
    /// The field may apply and yet be unreadable.
    pub fallible: bool,
    /// The most items, if this is a list.
    pub list: Option<usize>,
    /// For a flag that is only a name for a condition: that condition.
    pub means: Option<&'static str>,
    /// The two fields, if this one stands for either of them, as `tcp.port` does.
    pub either: Option<[&'static str; 2]>,
    pub normalize: Option<Normalize>,
    /// Checks a word, if the field's text is one of a fixed list of words, which need no quotes.
    pub words: Option<Words>,
    /// A rule may compare this text with a pattern: see [`covers`](crate::covers).
    pub patterns: bool,
    /// The value that examples use where they are free to choose.
    pub typical: u128,
    /// The bits that are flags, so that a value can be written with `|`.
    pub flag_bits: u128,
    /// The sort of state, if the field has no name until a policy declares it.
    pub state: Option<State>,
}

impl Field {
    pub const fn new(name: &'static str, ty: Type, doc: &'static str) -> Self {
        Self {
            name,
            ty,
            doc,
            kinds: Kinds::MAX,
            when: None,
            optional: false,
            fallible: false,
            list: None,
            means: None,
            either: None,
            normalize: None,
            words: None,
            patterns: false,
            typical: 0,
            flag_bits: 0,
            state: None,
        }
    }

    pub const fn spare(state: State) -> Self {
        let ty = if matches!(state, State::Flag) { Type::Flag } else { Type::Number(32) };
        Self { state: Some(state), ..Self::new("", ty, "declared by the policy") }
    }

    pub const fn kinds(self, kinds: Kinds) -> Self {
        Self { kinds, ..self }
    }

    pub const fn when(self, condition: &'static str) -> Self {
        Self { when: Some(condition), ..self }
    }

    pub const fn optional(self) -> Self {
        Self { optional: true, ..self }
    }

    pub const fn fallible(self) -> Self {
        Self { fallible: true, ..self }
    }

    pub const fn list(self, bound: usize) -> Self {
        Self { list: Some(bound), ..self }
    }

    pub const fn means(self, condition: &'static str) -> Self {
        Self { means: Some(condition), ..self }
    }

    pub const fn either(self, first: &'static str, second: &'static str) -> Self {
        Self { either: Some([first, second]), ..self }
    }

    pub const fn normalize(self, normalize: Normalize) -> Self {
        Self { normalize: Some(normalize), ..self }
    }

    pub const fn words(self, words: Words) -> Self {
        Self { words: Some(words), ..self }
    }

    pub const fn patterns(self) -> Self {
        Self { patterns: true, ..self }
    }

    pub const fn typical(self, typical: u128) -> Self {
        Self { typical, ..self }
    }

    pub const fn flag_bits(self, flag_bits: u128) -> Self {
        Self { flag_bits, ..self }
    }

    /// Marks every bit of the field as a possible flag.
    pub const fn bitmask(self) -> Self {
        self.flag_bits(u128::MAX)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action {
    pub name: &'static str,
    /// Whether the event goes ahead. Only such an action can carry a limit.
    pub permits: bool,
    /// In a boundary's list of actions, `Some` marks one that takes a number.
    pub operand: Option<Operand>,
}

/// The number after an action, with its name if it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Operand {
    pub value: u16,
    pub name: Option<&'static str>,
}

impl Action {
    pub const ALLOW: Self = Self { name: "allow", permits: true, operand: None };
    pub const DROP: Self = Self { name: "drop", permits: false, operand: None };
}

/// A statement of the form `NAME`, `NAME "TEXT"` or `NAME WORD, WORD`.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub name: &'static str,
    pub(crate) form: Form,
}

/// What follows the name of a setting.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Form {
    Flag,
    Text,
    Word(Words),
    List(Words),
    Values(Normalize),
}

impl Setting {
    /// A bare statement, whose value is the empty string. Comparisons take it to allow more.
    pub const fn flag(name: &'static str) -> Self {
        Self { name, form: Form::Flag }
    }

    /// A list of bare or quoted values, to which each repeat of the statement adds. Comparisons take each value to
    /// allow more.
    pub const fn values(name: &'static str, normalize: Normalize) -> Self {
        Self { name, form: Form::Values(normalize) }
    }

    pub const fn text(name: &'static str) -> Self {
        Self { name, form: Form::Text }
    }

    pub const fn word(name: &'static str, words: Words) -> Self {
        Self { name, form: Form::Word(words) }
    }

    pub const fn list(name: &'static str, words: Words) -> Self {
        Self { name, form: Form::List(words) }
    }
}

/// The values of a policy's settings, by name. The members of a list are joined by `, `.
pub type Settings = BTreeMap<&'static str, String>;

/// The value of a named number, given the settings so far. `None` if there is no such name.
type Constants = fn(&str, &Settings) -> Option<Result<u64, Diagnostic>>;

/// Reads the operand of an action from the next word. `None` leaves that word for the rest of the rule.
type Operands = fn(Action, &str) -> Result<Option<Operand>, Diagnostic>;

/// A boundary's declaration.
#[derive(Clone, Debug)]
pub struct Boundary {
    pub name: &'static str,
    pub kinds: &'static [&'static str],
    /// The fields, in the order in which diagrams test them: put what others depend on first.
    pub fields: &'static [Field],
    /// The actions. The usual way to permit comes first, and the usual way to deny second.
    pub actions: &'static [Action],
    pub operands: Operands,
    /// Whether a rule can have a `limit`.
    pub limits: bool,
    /// Whether a limit can count connections or peers.
    pub connection_limits: bool,
    pub settings: &'static [Setting],
    /// The name and text of each policy that `include` can name. Its rules only allow, and its settings are lists.
    pub blocks: &'static [(&'static str, &'static str)],
    /// The field whose values can follow an action directly, as in `allow read, write`.
    pub subject: Option<&'static str>,
    pub constants: Constants,
    /// Every name that `constants` knows, for suggestions.
    pub constant_names: fn() -> Vec<&'static str>,
    /// Groups of constants that are alternatives, so that `|` cannot join two of one group. Each is names with spaces
    /// between them, and `AF_*` stands for all that start so.
    pub enumerations: &'static [&'static str],
    /// A condition that every real event meets. It keeps examples possible.
    pub invariant: &'static str,
    /// Prints an example, where there is a better way than as a condition.
    pub describe: Option<fn(&dyn Event) -> String>,
}

impl Boundary {
    /// What a declaration has unless it says otherwise.
    pub const PLAIN: Self = Self {
        name: "",
        kinds: &["event"],
        fields: &[],
        actions: &[Action::ALLOW, Action::DROP],
        operands: |_, _| Ok(None),
        limits: true,
        connection_limits: false,
        settings: &[],
        blocks: &[],
        subject: None,
        constants: |_, _| None,
        constant_names: Vec::new,
        enumerations: &[],
        invariant: "true",
        describe: None,
    };
}

/// A [`Boundary`] with its conditions parsed.
#[derive(Clone)]
pub struct Schema {
    pub boundary: Boundary,
    when: Vec<Option<Expr>>,
    means: Vec<Option<Expr>>,
    invariant: Expr,
}

impl Schema {
    /// # Panics
    /// If a condition in the declaration does not parse.
    pub fn new(boundary: Boundary) -> Self {
        let fields = boundary.fields;
        let mut schema = Self { boundary, when: Vec::new(), means: Vec::new(), invariant: Expr::Const(true) };
        schema.when = fields.iter().map(|field| field.when.map(|text| schema.condition(text))).collect();
        schema.means = fields.iter().map(|field| field.means.map(|text| schema.condition(text))).collect();
        schema.invariant = schema.condition(schema.boundary.invariant);
        schema
    }

    /// Parses a condition that is written in the program.
    ///
    /// # Panics
    /// If it does not parse.
    pub fn condition(&self, text: &str) -> Expr {
        syntax::parse_condition(self, text)
            .unwrap_or_else(|error| panic!("{}", error.render(&Source::new(self.boundary.name, text))))
    }

    /// Returns the same schema with the first spare field of this sort named, if there is one left. Schemas are never
    /// freed, so each is made only once.
    pub fn declaring(&'static self, state: State, name: &str) -> Option<(&'static Self, FieldId)> {
        static INTERNED: Mutex<BTreeMap<(usize, FieldId, String), &Schema>> = Mutex::new(BTreeMap::new());
        let id = self.ids().find(|&id| self.field(id).state == Some(state) && self.field(id).name.is_empty())?;
        let mut interned = INTERNED.lock().unwrap_or_else(PoisonError::into_inner);
        let schema = interned.entry((std::ptr::from_ref(self).addr(), id, name.into())).or_insert_with(|| {
            let mut schema = self.clone();
            let mut fields = self.boundary.fields.to_vec();
            fields[usize::from(id.0)].name = name.to_owned().leak();
            schema.boundary.fields = fields.leak();
            Box::leak(Box::new(schema))
        });
        Some((schema, id))
    }

    pub fn field(&self, id: FieldId) -> &'static Field {
        &self.boundary.fields[usize::from(id.0)]
    }

    pub fn ids(&self) -> impl Iterator<Item = FieldId> + use<> {
        (0..self.boundary.fields.len() as u16).map(FieldId)
    }

    pub fn find(&self, name: &str) -> Option<FieldId> {
        // A spare field has an empty name until a policy declares it.
        if name.is_empty() {
            return None;
        }
        self.ids().find(|&id| self.field(id).name.eq_ignore_ascii_case(name))
    }

    pub fn subject(&self) -> Option<FieldId> {
        self.find(self.boundary.subject?)
    }

    pub fn when(&self, id: FieldId) -> Option<&Expr> {
        self.when.get(usize::from(id.0))?.as_ref()
    }

    pub fn means(&self, id: FieldId) -> Option<&Expr> {
        self.means.get(usize::from(id.0))?.as_ref()
    }

    pub fn invariant(&self) -> &Expr {
        &self.invariant
    }

    fn all_kinds(&self) -> Kinds {
        ones(self.boundary.kinds.len() as u32) as Kinds
    }

    /// Returns the kinds of event in which a condition's fields exist.
    pub fn kinds_of(&self, expr: &Expr) -> Kinds {
        match expr {
            Expr::Not(inner) => self.kinds_of(inner),
            Expr::And(parts) => parts.iter().fold(self.all_kinds(), |kinds, part| kinds & self.kinds_of(part)),
            Expr::Or(parts) => parts.iter().fold(0, |kinds, part| kinds | self.kinds_of(part)),
            atom => atom.fields().into_iter().fold(self.all_kinds(), |kinds, id| kinds & self.field(id).kinds),
        }
    }
}

impl std::fmt::Debug for Schema {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.boundary.name)
    }
}

impl PartialEq for Schema {
    fn eq(&self, other: &Self) -> bool {
        self.boundary.name == other.boundary.name
    }
}
