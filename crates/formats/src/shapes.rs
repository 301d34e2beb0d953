//! The features of a GeoJSON file, a shapefile or a GeoPackage, laid over a map.

use spreadlab_core::Map;
use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::internal::map::{data, extent};
use spreadlab_core::internal::text::quoted;
use spreadlab_core::refuse;
use spreadlab_shapes::{Feature, Features, Shape, geojson, gpkg, shp};

use crate::companions::Companion;
use crate::files::parse_file;
use crate::geo::crs::Crs;
use crate::geo::ground::Ground;
use crate::geo::projection::{self, LON_LAT};
use crate::options::ReadOptions;
use crate::text::decode::decode;
use crate::text::header::simplified;

pub(crate) struct Shapes {
    pub all: Features,
    /// The attribute that the user chose, as in `FILE:NAME`.
    pub chosen: Option<usize>,
    warnings: Vec<String>,
}

/// Where the shapes come from.
#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    pub options: &'a ReadOptions,
    /// Empty if they were in no file.
    pub path: &'a std::path::Path,
    pub part: Option<&'a str>,
}

impl Shapes {
    /// The shapes in a binary file, if it is one that holds some.
    pub fn of_bytes(bytes: &[u8], origin: Origin) -> Fallible<Option<Self>> {
        if shp::is_shapefile(bytes) {
            return Self::of_shapefile(bytes, origin).map(Some);
        }
        gpkg::is_database(bytes)
            .then(|| Self::of_package(bytes, origin))
            .transpose()
    }

    /// A file without a `crs` member is in longitude and latitude. What a program holds may be in
    /// any system.
    pub fn of_json(document: &serde_json::Value, origin: Origin) -> Fallible<Self> {
        let mut all = geojson::read(document)?;
        if all.crs.is_none() && !origin.path.as_os_str().is_empty() {
            all.crs = Some(LON_LAT.to_owned());
        }
        Self::new(all, origin)
    }

    fn of_shapefile(bytes: &[u8], origin: Origin) -> Fallible<Self> {
        let Origin { options, path, .. } = origin;
        let beside = |kind: Companion| {
            let file = kind.beside(&options.store, path);
            file.map(|file| parse_file(&file, options, Ok)).transpose()
        };
        let text = |kind: Companion| beside(kind)?.map(|bytes| decode(bytes, None)).transpose();
        let (shx, dbf) = (beside(Companion::Shx)?, beside(Companion::Dbf)?);
        if shx.as_deref() == Some(bytes) {
            refuse!("this is the index of a shapefile; give its .shp file");
        }
        let (prj, cpg) = (text(Companion::Prj)?, text(Companion::Cpg)?);
        let parts = shp::Parts {
            shp: bytes,
            shx: shx.as_deref(),
            dbf: dbf.as_deref(),
            prj: prj.as_deref(),
            cpg: cpg.as_deref(),
        };
        let given = options.encoding.as_deref();
        Self::new(
            shp::read(parts, &|bytes, claimed| decode(bytes, given.or(claimed)))?,
            origin,
        )
    }

    fn of_package(bytes: &[u8], mut origin: Origin) -> Fallible<Self> {
        let package = gpkg::Package::open(bytes)?;
        let layers = package.layers()?;
        let listed = quoted(&layers.join(", "));
        let named = |name: &str| layers.iter().find(|layer| layer.eq_ignore_ascii_case(name));
        let mut warning = None;
        let layer = match (origin.options.layer.as_deref(), &layers[..]) {
            (Some(name), _) if let Some(layer) = named(name) => layer,
            (given, [only]) => {
                warning = given.map(|_| format!("its only layer is {listed}, so that is read"));
                only
            }
            (Some(name), _) => {
                refuse!(option: "layer", "it has no layer {}, only {listed}", quoted(name))
            }
            (None, _) => {
                let part = origin.part.unwrap_or_default();
                let (name, attribute) = match part.split_once('.') {
                    Some((name, attribute)) if named(part).is_none() => (name, Some(attribute)),
                    _ => (part, None),
                };
                let Some(layer) = named(name) else {
                    refuse!(option: "layer", "it has the layers {listed}; choose one (--layer NAME)")
                };
                origin.part = attribute;
                layer
            }
        };
        let limits = &origin.options.limits;
        let check = |features, bytes| limits.check_places(features).and(limits.check_bytes(bytes));
        let mut shapes = Self::new(package.read(layer, check)?, origin)?;
        shapes.warnings.extend(warning);
        Ok(shapes)
    }

    fn new(all: Features, origin: Origin) -> Fallible<Self> {
        origin.options.limits.check_places(all.features.len())?;
        let attribute = |name: &str| {
            let in_any_case = || {
                all.attributes
                    .iter()
                    .position(|own| own.to_lowercase() == name.to_lowercase())
            };
            let Some(at) = all.attributes.get_index_of(name).or_else(in_any_case) else {
                let names = Vec::from_iter(all.attributes.iter().map(String::as_str));
                refuse!(
                    "it has no attribute {}; it has {}",
                    quoted(name),
                    quoted(&names.join(", "))
                )
            };
            Fallible::Ok(at)
        };
        Ok(Self {
            chosen: origin.part.map(attribute).transpose()?,
            all,
            warnings: Vec::new(),
        })
    }

    /// The attribute with the earliest of `names`, whatever its case, spaces and punctuation.
    pub fn attribute(&self, names: &[&str]) -> Option<usize> {
        let position = |name: &&str| {
            self.all
                .attributes
                .iter()
                .position(|own| simplified(own) == *name)
        };
        names.iter().find_map(position)
    }

    /// Visits each feature with its number from 1, and puts that number into any fault.
    pub fn each(&self, mut visit: impl FnMut(usize, &Feature) -> Fallible<()>) -> Fallible<()> {
        for (number, feature) in (1..).zip(&self.all.features) {
            visit(number, feature)
                .map_err(|fault| fault.within(format_args!("feature {number}")))?;
        }
        Ok(())
    }

    /// The way from these shapes to the places of `map`. Guesses go into `warnings`.
    pub fn ground<'a>(&self, map: &'a Map, warnings: &mut Vec<String>) -> Fallible<Ground<'a>> {
        warnings.extend_from_slice(&self.warnings);
        let is_placed = data(map).position.projection.is_some();
        let Some(crs) = self.all.crs.as_deref() else {
            return self.unnamed_ground(map, warnings);
        };
        if is_placed || Crs::new(Some(&projection::parse(crs)?))?.in_degrees() {
            return Ground::new(map, Some(crs));
        }
        warnings.push(
            "the map's projection is unknown, so it is taken to be this file's (--crs)".into(),
        );
        Ground::new(map, None)
    }

    /// Shapes that name no projection are in the map's, unless only degrees put them on the map.
    fn unnamed_ground<'a>(&self, map: &'a Map, warnings: &mut Vec<String>) -> Fallible<Ground<'a>> {
        let shapes = self.all.features.iter().flat_map(|feature| &feature.shapes);
        let corners = extent(shapes.flat_map(Shape::corners));
        let meets_map = |ground: &Ground| corners.is_some_and(|corners| ground.meets(corners));
        let own = Ground::new(map, None)?;
        if !meets_map(&own)
            && let Ok(degrees) = Ground::new(map, Some(LON_LAT))
            && meets_map(&degrees)
        {
            warnings.push("it names no projection, and is read as longitudes and latitudes".into());
            return Ok(degrees);
        }
        Ok(own)
    }
}
