//! Turns the sets and layers of a request into those of its map, and runs the question.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::internal::map::{Format, Links, data};
use spreadlab_core::internal::question::{Answer, simulate};
use spreadlab_core::internal::text::printable;
use spreadlab_core::{Layer, Map, Place, Simulate, refuse};
use spreadlab_formats::Point;
use spreadlab_formats::internal::read::{
    Gathered, Held, ReadOptions, Repeats, Store, read_held_set, read_layer, read_set, read_zones,
};
use spreadlab_render::internal::files::check_output;

use crate::answered::{Answered, Content};
use crate::files::Files;
use crate::front_end::{FrontEnd, Warning};
use crate::given::{Numbers, Set};
use crate::load::{Loaded, Part, Source, load_part};
use crate::map_options::MapOptions;
use crate::refusal::{Refusal, Subject};
use crate::report_options::{Export, ReportOptions, Telling, check_distinct, check_zones};
use crate::search_options::SearchOptions;

/// A request whose map is not read yet, since its question says which part of it to keep.
pub(crate) struct Unread<'a> {
    pub source: Source,
    pub options: &'a MapOptions,
    /// The most threads that may read it.
    pub threads: Option<NonZeroUsize>,
    pub files: Files,
    pub front_end: &'a mut dyn FrontEnd,
}

/// A request whose map has been read.
pub(crate) struct Inputs<'a> {
    pub loaded: Loaded,
    pub reading: ReadOptions,
    pub files: Files,
    points: Vec<Point>,
    telling: Telling,
    exports: Vec<Export>,
    front_end: &'a mut dyn FrontEnd,
}

/// The sets that only take places away. What is closed already is no loss to them.
const EXCLUSIONS: [&str; 3] = ["wall", "no_wall", "no_site"];

impl<'a> Unread<'a> {
    pub fn load(self, part: Part) -> Result<Inputs<'a>, Refusal> {
        let mut reading = self.options.reading()?;
        reading.store = self.files.store.clone();
        reading.threads = self.threads.map(NonZeroUsize::get);
        Ok(Inputs {
            loaded: load_part(self.source, self.options, &reading, part, self.front_end)?,
            reading,
            files: self.files,
            points: Vec::new(),
            telling: Telling::default(),
            exports: Vec::new(),
            front_end: self.front_end,
        })
    }
}

impl Inputs<'_> {
    pub fn map(&self) -> Arc<Map> {
        Arc::clone(&self.loaded.map)
    }

    pub fn warn(&mut self, warning: Warning<'_>) -> Fallible<()> {
        self.front_end.warn(warning)
    }

    pub fn warn_all(
        &mut self,
        subject: Option<Subject>,
        file: Option<&Path>,
        warnings: &[String],
    ) -> Fallible<()> {
        warnings.iter().try_for_each(|text| {
            self.warn(Warning {
                subject,
                file,
                text,
            })
        })
    }

    /// Warns that an option has no effect, and why.
    fn idle(&mut self, option: &'static str, why: &str) -> Fallible<()> {
        let warning = format!("it has no effect, since {why}");
        self.warn_all(Some(Subject::Value(option)), None, &[warning])
    }

    /// Warns of a `fill` that none of the `layers` could use.
    pub fn check_fill(&mut self, fill: Option<f64>, layers: &[&Option<Layer>]) -> Fallible<()> {
        if fill.is_some() && layers.iter().all(|layer| layer.is_none()) {
            self.idle("fill", "no layer is given")?;
        }
        Ok(())
    }

    /// Warns if the trips to the sites are those from them. Delays would make them differ.
    pub fn check_toward_sites(&mut self) -> Fallible<()> {
        let map = data(&self.loaded.map);
        let why = match map.links {
            Links::Table(_) if map.provenance.format == Some(Format::Od) => {
                "the first column of a distance table holds the sites; \
                 if those are in the second, swap the two (--columns TO,FROM,TIME)"
            }
            Links::Table(_) => {
                "the rows of a matrix are the sites; if its columns are, transpose it"
            }
            _ if map.is_directed() => return Ok(()),
            _ => "every trip takes as long as the way back",
        };
        self.idle("toward_sites", why)
    }

    /// The union of the `sets` of an option, or `None` if it was not given.
    pub fn set(
        &mut self,
        option: &'static str,
        sets: &[Set],
    ) -> Result<Option<Vec<Place>>, Refusal> {
        self.union(option, sets, None)
    }

    /// The same for places where a spread starts.
    pub fn sources(
        &mut self,
        option: &'static str,
        sets: &[Set],
    ) -> Result<Option<Vec<Place>>, Refusal> {
        let doubt = "it holds fractions, but every place above 0 counts alike; \
                     if they are the odds of starting there, give them as --odds";
        self.union(option, sets, Some(doubt))
    }

    fn union(
        &mut self,
        option: &'static str,
        sets: &[Set],
        of_fractions: Option<&str>,
    ) -> Result<Option<Vec<Place>>, Refusal> {
        if sets.is_empty() {
            return Ok(None);
        }
        let (map, subject) = (self.map(), Subject::Set(option));
        let mut places = Vec::new();
        for set in sets {
            let (mut named, file) = self.gather(set).map_err(|fault| subject.refusal(fault))?;
            let mut warnings = std::mem::take(&mut named.remarks.warnings);
            warnings.extend(
                of_fractions
                    .filter(|_| named.has_fractions)
                    .map(str::to_owned),
            );
            if !EXCLUSIONS.contains(&option) {
                warnings.extend(named.left_out(&map));
                self.points.append(&mut named.remarks.points);
            }
            self.warn_all(Some(subject), file, &warnings)?;
            if let Set::Text(text) = set
                && named.places.is_empty()
            {
                self.warn_all(
                    Some(subject),
                    None,
                    &[format!("{text} names no open place")],
                )?;
            }
            places.extend(named.places);
        }
        self.front_end.has_read(option, &places);
        Ok(Some(places))
    }

    /// A set, and the file that it is in.
    fn gather<'s>(&mut self, set: &'s Set) -> Fallible<(Gathered, Option<&'s Path>)> {
        let map = &self.loaded.map;
        let mut file = None;
        let gathered = match set {
            Set::Text(text) => {
                if let Some(path) = text.strip_prefix('@')
                    && !data(map).ids.contains(text.as_str())
                {
                    self.files.note_with_part(file.insert(Path::new(path)));
                }
                read_set(&self.reading, map, text)
            }
            Set::Content(text) => read_held_set(&self.reading, map, Held::Text(text)),
            Set::Indices(indices) => indexed(map, indices),
            Set::Mask(mask) => masked(map, mask),
            Set::Runs(runs) => runs.mask(map).and_then(|mask| masked(map, &mask)),
        };
        Ok((gathered?, file))
    }

    /// The layer of an option with `fill` in its gaps, or `None` if it was not given.
    pub fn layer(
        &mut self,
        option: &'static str,
        numbers: Option<Numbers>,
        fill: Option<f64>,
    ) -> Result<Option<Layer>, Refusal> {
        let subject = Subject::Value(option);
        let repeats = match option {
            "values" | "odds" => Repeats::Add {
                elsewhere: fill.unwrap_or(0.0),
            },
            _ => Repeats::Agree,
        };
        let layer = match numbers {
            None => return Ok(None),
            Some(Numbers::Array(numbers)) => Ok(Layer::new(numbers).named(option)),
            Some(Numbers::Labelled(numbers, labels)) => {
                Ok(Layer::new(numbers).labels(labels).named(option))
            }
            Some(Numbers::Content(text)) => self.held_layer(option, Held::Text(&text), repeats),
            Some(Numbers::File(path)) => self.held_layer(option, Held::File(&path), repeats),
        };
        let layer = layer.map_err(|fault| subject.refusal(fault))?;
        Ok(Some(match fill {
            Some(number) => layer.fill(number),
            None => layer,
        }))
    }

    fn held_layer(
        &mut self,
        option: &'static str,
        held: Held,
        repeats: Repeats,
    ) -> Fallible<Layer> {
        let mut file = None;
        if let Held::File(path) = held {
            file = Some(self.files.note_with_part(path));
        }
        let (layer, remarks) = match option {
            "zones" => read_zones(&self.reading, &self.loaded.map, held)?,
            _ => read_layer(&self.reading, &self.loaded.map, held, repeats)?,
        };
        self.warn_all(
            Some(Subject::Value(option)),
            file.as_deref(),
            &remarks.warnings,
        )?;
        let is_named = file.is_some() && self.front_end.names_layers_by_file();
        Ok(if is_named { layer } else { layer.named(option) })
    }

    /// Reads what the report needs. Its files are checked once all is read.
    pub fn report(&mut self, options: ReportOptions, has_scenarios: bool) -> Result<(), Refusal> {
        options.check_bands(has_scenarios)?;
        self.exports = options.exports();
        let zones = self.layer("zones", options.zones, None)?;
        if let Some(layer) = &zones {
            let checked = check_zones(&self.loaded.map, layer);
            checked.map_err(|fault| Subject::Value("zones").refusal(fault))?;
        }
        self.telling = Telling {
            title: options.title,
            time_unit: options.time_unit,
            value_unit: options.value_unit,
            bands: options.bands,
            zones,
        };
        Ok(())
    }

    /// Refuses the files of the report that could not be saved, before any time is spent.
    fn check_exports(&mut self, inputs: &[PathBuf]) -> Result<(), Refusal> {
        let exports = std::mem::take(&mut self.exports);
        for (at, export) in exports.iter().enumerate() {
            let subject = Subject::Value(export.option);
            let check = || {
                if let Store::Memory(_) = self.files.store {
                    refuse!("no file can be written from here");
                }
                check_distinct(export, exports[..at].iter().map(|other| &other.path))?;
                check_output(&self.loaded.map, export.output, &export.path, inputs)
            };
            let doubt = check().map_err(|fault| subject.refusal(fault))?;
            self.warn_all(Some(subject), Some(&export.path), doubt.as_slice())?;
        }
        Ok(())
    }

    /// Searches for the answer to `question`.
    pub fn search(
        mut self,
        question: &impl Answer,
        options: &SearchOptions,
    ) -> Result<Answered, Refusal> {
        let inputs = self.ready()?;
        let search = options.search(self.front_end.started());
        let outcome = match self.front_end.known_outcome() {
            Some(outcome) => outcome,
            None => question.answer(self.front_end.watch(search))?,
        };
        self.warn_all(None, None, &outcome.warnings)?;
        Ok(self.answered(inputs, Content::Search(Box::new(outcome))))
    }

    /// Runs the spread of `question`.
    pub fn simulate(mut self, question: &Simulate<'_>) -> Result<Answered, Refusal> {
        let inputs = self.ready()?;
        let spread = simulate(question)?;
        self.warn_all(None, None, &spread.warnings)?;
        Ok(self.answered(inputs, Content::Simulation(Box::new(spread))))
    }

    fn answered(self, inputs: Vec<PathBuf>, content: Content) -> Answered {
        Answered {
            loaded: self.loaded,
            inputs,
            points: self.points,
            telling: self.telling,
            content,
        }
    }

    /// Tells the front end that all is read, and returns the files that were.
    fn ready(&mut self) -> Result<Vec<PathBuf>, Refusal> {
        let is_package = |path: &PathBuf| path.to_string_lossy().to_lowercase().contains(".gpkg");
        if self.reading.layer.is_some() && !self.files.read.iter().any(is_package) {
            self.idle("layer", "no set or layer is a GeoPackage")?;
        }
        let inputs = [&self.loaded.inputs[..], &self.files.read].concat();
        self.check_exports(&inputs)?;
        self.front_end.ready(&self.loaded.map, &inputs)?;
        Ok(inputs)
    }
}

pub(crate) fn indexed(map: &Map, indices: &[u64]) -> Fallible<Gathered> {
    let place = |&index: &u64| {
        let size = map.layer_len();
        let Some(index) = usize::try_from(index).ok().filter(|&index| index < size) else {
            refuse!("the index {index} is off the map, which has {size}");
        };
        if let Some(place) = map.place(index) {
            return Ok(place);
        }
        let name = match map.shape() {
            Some((_, columns)) => format!("{},{}", index / columns, index % columns),
            None => printable(&data(map).ids[index]),
        };
        refuse!("{name} is blocked, or not in the largest part")
    };
    let mut set = Gathered::default();
    set.places = indices.iter().map(place).collect::<Fallible<_>>()?;
    Ok(set)
}

fn masked(map: &Map, mask: &[bool]) -> Fallible<Gathered> {
    let (given, needed) = (mask.len(), map.layer_len());
    if given != needed {
        refuse!("the mask has {given} entries, but the map has {needed}");
    }
    Ok(Gathered::of_mask(map, mask.iter().copied()))
}
