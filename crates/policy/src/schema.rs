//! What a boundary declares: its fields, kinds of event and actions.

use crate::{Expr, Source, ones, syntax};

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
    /// The same, printed in hexadecimal.
    Hex(u32),
    Mac,
    Ipv4,
    Ipv6,
    Text,
    /// A payload of at most this many bytes, which rules can slice.
    Bytes(u32),
}

impl Type {
    /// The width of a value, for the types whose values are numbers.
    pub const fn bits(self) -> Option<u32> {
        match self {
            Self::Flag => Some(1),
            Self::Number(bits) | Self::Hex(bits) => Some(bits),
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

/// A field. Parser, evaluator, diagrams and the reference page all come from this.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub name: &'static str,
    pub ty: Type,
    pub doc: &'static str,
    pub kinds: Kinds,
    /// The condition under which an event has this field.
    pub when: Option<&'static str>,
    /// May be absent for reasons that no other field shows.
    pub optional: bool,
    /// May apply and yet be unreadable.
    pub fallible: bool,
    /// The most items, if this is a list.
    pub list: Option<usize>,
    /// For a flag that is only a name for a condition: that condition.
    pub means: Option<&'static str>,
    /// For a field that stands for either of two others, as `tcp.port` does.
    pub either: Option<[&'static str; 2]>,
    pub normalize: Option<Normalize>,
    /// The value that examples use where they are free to choose.
    pub typical: u128,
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
            typical: 0,
        }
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

    pub const fn typical(self, typical: u128) -> Self {
        Self { typical, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action {
    pub name: &'static str,
    /// Whether the event goes ahead. Only such an action can carry a limit.
    pub permits: bool,
}

impl Action {
    pub const ALLOW: Self = Self { name: "allow", permits: true };
    pub const DROP: Self = Self { name: "drop", permits: false };
}

/// A boundary's declaration.
#[derive(Debug)]
pub struct Boundary {
    pub name: &'static str,
    pub kinds: &'static [&'static str],
    /// In the order in which diagrams test them: put what others depend on first.
    pub fields: &'static [Field],
    pub actions: &'static [Action],
    /// Names of the `NAME "TEXT"` statements that a policy may have.
    pub settings: &'static [&'static str],
    /// A condition that every real event meets. It keeps examples possible.
    pub invariant: &'static str,
}

/// A [`Boundary`] with its conditions parsed.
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

    pub fn field(&self, id: FieldId) -> &'static Field {
        &self.boundary.fields[usize::from(id.0)]
    }

    pub fn ids(&self) -> impl Iterator<Item = FieldId> + use<> {
        (0..self.boundary.fields.len() as u16).map(FieldId)
    }

    pub fn find(&self, name: &str) -> Option<FieldId> {
        self.ids().find(|&id| self.field(id).name.eq_ignore_ascii_case(name))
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

    pub fn all_kinds(&self) -> Kinds {
        ones(self.boundary.kinds.len() as u32) as Kinds
    }

    /// The kinds of event in which a condition's fields exist.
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
