from django.urls import path

from campaigns.mapmaking.api import editor as editor_api
from campaigns.mapmaking.api import exports as exports_api
from campaigns.mapmaking.api import imports as imports_api
from campaigns.mapmaking.api import parties as parties_api
from campaigns.mapmaking.api import pictures as pictures_api
from campaigns.mapmaking.views import editor, exports, imports, key_list, maps, pictures

_CAMPAIGN = "campaigns/<uuid:campaign_id>/"
_MAP = _CAMPAIGN + "maps/<uuid:map_id>/"
_PICTURE = _MAP + "picture/"
_IMPORT = _CAMPAIGN + "imports/<uuid:import_id>/"
_PARTY = _CAMPAIGN + "parties/<uuid:party_id>/"

urlpatterns = [
    path(_CAMPAIGN + "maps/", maps.maps, name="maps"),
    path(_MAP + "rename/", maps.rename, name="rename-map"),
    path(_MAP + "delete/", maps.delete, name="delete-map"),
    path(_MAP + "new-party/", maps.new_party, name="new-party"),
    path(_IMPORT, imports.preview, name="import"),
    path(_IMPORT + "choices/", imports.choices, name="import-choices"),
    path(_IMPORT + "discard/", imports.discard, name="discard-import"),
    path(_MAP + "editor/", editor.editor, name="editor"),
    path(_MAP + "key/", key_list.key_list, name="key-list"),
    path(_MAP + "key/<str:label>/", key_list.key_row, name="key-row"),
    path(_PICTURE, pictures.picture, name="picture"),
    path(_MAP + "export/", exports.export_map, name="export"),
    path(_PARTY + "chart/export/", exports.export_chart, name="export-chart"),
]

api_urlpatterns = [
    path(_CAMPAIGN + "imports/", imports_api.Imports.as_view(), name="api-imports"),
    path(_IMPORT, imports_api.OneImport.as_view(), name="api-import"),
    path(_IMPORT + "choices/", imports_api.Choices.as_view(), name="api-import-choices"),
    path(_IMPORT + "confirm/", imports_api.Confirm.as_view(), name="api-import-confirm"),
    path(_IMPORT + "hexes/", imports_api.Hexes.as_view(), name="api-import-hexes"),
    path(_IMPORT + "overview/", imports_api.Overview.as_view(), name="api-import-overview"),
    path(_CAMPAIGN + "parties/", parties_api.Parties.as_view(), name="api-parties"),
    path(_MAP + "edits/", editor_api.Edits.as_view(), name="api-edits"),
    path(_MAP + "edits/undo/", editor_api.Undo.as_view(), name="api-undo-edit"),
    path(_MAP + "edits/redo/", editor_api.Redo.as_view(), name="api-redo-edit"),
    path(_MAP + "key/", editor_api.Key.as_view(), name="api-key"),
    path(_MAP + "regions/", editor_api.Regions.as_view(), name="api-regions"),
    path(_PICTURE, pictures_api.MapPicture.as_view(), name="api-picture"),
    path(_PICTURE + "file/", pictures_api.PictureFile.as_view(), name="api-picture-file"),
    path(_PICTURE + "fit/", pictures_api.Fit.as_view(), name="api-picture-fit"),
    path(_PICTURE + "alike/", pictures_api.AlikeHexes.as_view(), name="api-picture-alike"),
    path(_PICTURE + "<uuid:picture_id>/tile/", pictures_api.PictureTile.as_view(), name="api-picture-tile"),
    path(_PARTY + "chart/pieces/", pictures_api.ChartPieces.as_view(), name="api-pieces"),
    path(_MAP + "export/", exports_api.MapExport.as_view(), name="api-map-export"),
    path(_PARTY + "chart/export/", exports_api.ChartExport.as_view(), name="api-chart-export"),
    path(_PARTY + "chart.png", exports_api.ChartImage.as_view(), name="api-chart-image"),
]
